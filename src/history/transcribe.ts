import type { RecordedInput, SavedRecording } from '../format/current.js';
import { LimitError, RefusedError, RuleError } from '../model/errors.js';
import { ALL_EVENTS, type Core } from '../round/port.js';
import type { Rulebook } from '../rules/rulebook.js';
import { markOf, Recorder } from './recorder.js';
import { isBetweenRounds } from './replay.js';
import { openStart } from './timeline.js';

/**
 * Plays a recording's inputs for as long as these rules take them, and records that anew. The
 * result replays exactly, so marks, seeking and undo need to know nothing of the difference.
 */
export function transcribe(rules: Rulebook, old: SavedRecording): SavedRecording {
  const core = openStart(rules, old.start);
  const { journal, round } = core;
  const recorder = new Recorder(core);
  const inputs: RecordedInput[] = [];
  /** How many moments more these rules have taken. They may send other events. */
  let drift = 0;
  let waits = false;
  /** An input that falls due in a running feat waits for it, but keeps its moment. */
  let at: number | undefined;
  for (;;) {
    journal.forget();
    const next = old.inputs[inputs.length];
    const due = (next ?? old.end).at + drift;
    const ended = recorder.rounds.length;
    // What is left was for a round that has now ended without it.
    const isLate = (old.rounds[ended - 1]?.at ?? 0) > (next?.at ?? Infinity);
    // It came after the present round, however long that now takes.
    const isEarly = (old.rounds[ended]?.at ?? Infinity) <= (next?.at ?? -1);
    if (
      round.phase === 'over' ||
      (waits && isEarly) ||
      (!next && (waits || isAtEnd(core, old, due)))
    )
      break;
    if (next && !isEarly && (waits || journal.moment >= due)) at ??= journal.moment;
    if (next && at !== undefined && core.frames.present?.task.state !== 'started') {
      const entry = { ...next, at, input: { ...next.input, request: undefined } };
      at = undefined;
      if (!isLate && takes(core, entry)) {
        inputs.push(entry);
        drift = entry.at - next.at;
        waits = false;
        continue;
      }
      if (waits || isLate) break;
    }
    waits = !core.play(ALL_EVENTS, Math.max(due, journal.moment + 1));
    if (waits || !isBetweenRounds(core)) continue;
    recorder.noteRound(core);
    const was = old.rounds[ended];
    if (!was) break;
    drift = journal.moment - was.at;
  }
  if (!core.frames.inWait) core.finish('feat');
  return recorder.finish(inputs, markOf(core));
}

/** One that ended between rounds, or with the battle, is played that far however long it now takes. */
function isAtEnd(core: Core, { rounds, end, inputs }: SavedRecording, due: number): boolean {
  const endedRound = rounds.at(-1)?.at === end.at && (inputs.at(-1)?.at ?? -1) < end.at;
  // The cues of a waiting feat count no moments.
  if (
    core.journal.moment === due &&
    core.frames.present?.task.state === 'started' &&
    (core.cuesInWait() ?? -1) < (end.cues ?? -1)
  )
    return false;
  return core.journal.moment >= due && (!endedRound || isBetweenRounds(core));
}

function takes(core: Core, entry: RecordedInput): boolean {
  if (entry.input.type === 'tick' && !core.requests.open.size) return false;
  try {
    core.sendAgain(entry, ALL_EVENTS);
    return true;
  } catch (error) {
    if (error instanceof RefusedError || error instanceof RuleError || error instanceof LimitError)
      return false;
    throw error;
  }
}
