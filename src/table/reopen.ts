import { Battle } from '../battle.js';
import { isList, needKeys } from '../data/checks.js';
import { INTERNALS } from '../data/internals.js';
import { aCount, aFlag, anId, fault, fields, is, listOf } from '../data/shape.js';
import { FORMAT, type SavedRecording } from '../format/current.js';
import { actorNamedBy } from '../history/read-recording.js';
import { markOf } from '../history/recorder.js';
import { SaveError } from '../model/errors.js';
import type { GameTypes } from '../model/game.js';
import type { Rules } from '../model/rules.js';
import { applyPatch } from '../seat/patch.js';
import { readStored } from '../seat/stored.js';
import { TABLE_FORMAT, type Frame, type Head } from './format-1.js';
import { applyTail, tagOf } from './frames.js';
import { checkOptions, tableFor } from './open.js';
import type { Table, TableOptions } from './types.js';

/**
 * Carries on from what a table's `store` was given, with the battle's `undo` and `record`, under the
 * same rules or patched ones. Damaged or newer data throws a `SaveError`.
 * @category Tables
 */
export function reopenTable<G extends GameTypes, Note = unknown>(
  rules: Rules<G>,
  stored: {
    /** The last head, as data or as JSON text. */
    head: unknown;
    /** All the frames, in any order, each as data or as JSON text. */
    frames: readonly unknown[];
  },
  options: TableOptions<NoInfer<G>, Note> = {},
): Table<G, Note> {
  needKeys('What was stored', stored, ['head', 'frames']);
  checkOptions(options as TableOptions);
  const head = readStored(stored.head, 'head', TABLE_FORMAT) as Head;
  const last = is("a frame's tag", (value) => typeof value === 'string' && value);
  fields({ last, opened: aCount, undo: aFlag, record: aFlag, sat: listOf(anId) })(head, 'head');
  const frames = chainOf(stored.frames, head.last);
  const { undo } = head;
  const save = frames.reduce<unknown>((last, frame) => applyPatch(last, frame.save), undefined);
  let battle: Battle = Battle.load(rules as never, save, { undo: undo && !head.record });
  const hasRecording = head.record && !battle.patched && !battle.rewound;
  if (head.record) {
    // A recording from older rules is passed too, so that the battle says that it has left it behind.
    const record = hasRecording || battle.patched ? { ...recordingIn(frames, battle) } : true;
    battle = Battle.load(rules as never, save, { undo, record });
  }
  const entries = frames.flatMap((frame) => frame.entries);
  return tableFor(battle, options as TableOptions, { head, entries, save, hasRecording }) as never;
}

/** The frames that lead to a tag, oldest first. One that cannot be read matters only if it is among them. */
function chainOf(given: unknown, last: string): Frame[] {
  if (!isList(given)) fault('frames', 'must be an array.');
  const byTag = new Map<unknown, Frame>();
  let damage: SaveError | undefined;
  given.forEach((each, at) => {
    // A file with a frame on each line ends in an empty one.
    if (typeof each === 'string' && !each.trim()) return;
    try {
      const frame = readStored(each, `frames[${at}]`, TABLE_FORMAT);
      if (frame.tag !== tagOf(frame))
        fault(`frames[${at}]`, 'is damaged: it does not match its tag.');
      byTag.set(frame.tag, frame as Frame);
    } catch (error) {
      damage ??=
        error instanceof SaveError ? error : new SaveError(`frames[${at}]`, 'is nested too deep.');
    }
  });
  const chain: Frame[] = [];
  for (let tag = last; tag; tag = chain.at(-1)!.after) {
    const frame = byTag.get(tag);
    if (!frame)
      throw (
        damage ??
        new SaveError(
          'frames',
          'lacks a frame that the head needs. Store the frames before the head, and pass all of them.',
        )
      );
    byTag.delete(tag);
    chain.push(frame);
  }
  return chain.reverse();
}

/** The head has no checksum for the recording's end, which would be one more pass over the state at each save. */
function recordingIn(frames: readonly Frame[], battle: Battle): SavedRecording {
  const end = markOf(battle[INTERNALS].session.core);
  const whole = { format: FORMAT, inputs: [], rounds: [], end } as unknown as SavedRecording;
  for (const { recording } of frames) {
    if (!recording) continue;
    whole.start = recording.start ?? whole.start;
    applyTail(whole.inputs, recording.inputs);
    applyTail(whole.rounds, recording.rounds);
  }
  whole.actors = [...new Set(whole.inputs.flatMap(({ input }) => actorNamedBy(input) ?? []))];
  return whole;
}
