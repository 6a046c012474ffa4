import type { Battle } from '../battle.js';
import { INTERNALS } from '../data/internals.js';
import { copyData } from '../data/json.js';
import { sortedText } from '../data/sorted-text.js';
import type { Mark, RecordedInput } from '../format/current.js';
import type { SavedBattle } from '../model/saves.js';
import { hashOf } from '../seat/protocol.js';
import { diff } from './diff.js';
import { TABLE_FORMAT, type Entry, type Frame, type Tail } from './format-1.js';

/** With sorted keys, since a database may give them back in any order. */
export const tagOf = ({ tag, ...frame }: Record<string, unknown>): string =>
  hashOf(sortedText(frame));

/** Turns what has changed since the last frame into the next one. */
export class FrameWriter {
  private start: SavedBattle | undefined = undefined;
  private readonly inputs: RecordedInput[] = [];
  private readonly rounds: Mark[] = [];

  /** It carries on from the frame tagged `last`, which led to `save`. */
  constructor(
    private readonly battle: Battle,
    public last = '',
    private save?: unknown,
    hasRecording = false,
  ) {
    if (hasRecording) this.recordingChange();
  }

  next(entries: Entry[]): Frame | undefined {
    const now = this.battle.save();
    const save = diff(this.save, now);
    const recording = this.recordingChange();
    this.save = now;
    if (!entries.length && !save && !recording) return;
    const changes = { entries, ...(save && { save }), ...(recording && { recording }) };
    const frame = { format: TABLE_FORMAT, tag: '', after: this.last, ...changes };
    this.last = frame.tag = tagOf(frame);
    return frame;
  }

  /** Not through `battle.recording()`, which takes longer as the match goes on. */
  private recordingChange(): Frame['recording'] {
    const { recorder, inputs: all } = this.battle[INTERNALS].history.timeline ?? {};
    if (!recorder) return;
    const start = this.start === recorder.start ? undefined : recorder.start;
    const [inputs, rounds] = [tailOf(this.inputs, all!), tailOf(this.rounds, recorder.rounds)];
    const isSame = (kept: unknown[], [keep, items]: Tail<unknown>) =>
      keep === kept.length && !items.length;
    if (!start && isSame(this.inputs, inputs) && isSame(this.rounds, rounds)) return;
    const change = copyData({ start, inputs, rounds }, 'recording') as Frame['recording'];
    this.start = recorder.start;
    applyTail(this.inputs, inputs);
    applyTail(this.rounds, rounds);
    return change;
  }
}

/** A recording changes only at its end, and replaces its items rather than change them. */
function tailOf<T>(old: readonly T[], now: readonly T[]): Tail<T> {
  let keep = Math.min(old.length, now.length);
  while (keep && old[keep - 1] !== now[keep - 1]) keep--;
  return [keep, now.slice(keep)];
}

export function applyTail<T>(list: T[], [keep, items]: Tail<T>): void {
  list.length = keep;
  for (const item of items) list.push(item);
}
