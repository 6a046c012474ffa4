import {
  aCount,
  anId,
  anything,
  fault,
  fields,
  is,
  listOf,
  optional,
  record,
  type Shape,
} from '../data/shape.js';
import { actionShape } from '../format/check-fields.js';
import { nameShapes } from '../format/check-names.js';
import type { Mark, RecordedInput, SavedRecording } from '../format/current.js';
import { Renamer, updates, type Loose } from '../format/renamer.js';
import type { AnyInput } from '../model/any-game.js';
import type { Id } from '../model/game.js';
import type { Rulebook } from '../rules/rulebook.js';
import { entryShapes, inputShape } from './check-inputs.js';
import { readDocument } from './load.js';

/** The actor that must be in the battle for this input. */
export const actorNamedBy = (input: AnyInput): Id | undefined =>
  input.type === 'tick' || input.type === 'join' ? undefined : input.actor;

/** A private copy of a recording, with today's names in its inputs, and checked but for its `start`. */
export const readRecording = (rules: Rulebook, given: unknown): SavedRecording =>
  checkRecording(rules, readDocument(given, 'recording') as SavedRecording);

export function checkRecording(rules: Rulebook, data: SavedRecording): SavedRecording {
  const checksum = is('text', (value) => typeof value === 'string');
  const mark = record<Mark>({ at: aCount, round: aCount, checksum, cues: optional(aCount) });
  record<Omit<SavedRecording, 'format' | 'inputs'>>({
    start: fields({}),
    actors: listOf(anId),
    rounds: listOf(mark),
    end: mark,
  })(data, 'recording');

  const { version } = data.start;
  const renamer = new Renamer(rules.renamed ?? [], version);
  renamer.list(data as unknown as Loose, 'inputs', ({ input }) => updates(input, renamer.input));
  const feat = optional(nameShapes(rules, version).feats);
  const action: Shape = (given, path) => {
    feat((given as Loose | undefined)?.feat, path);
    actionShape(rules, anything)(given, path);
  };
  const actors = new Set<unknown>(data.actors);
  const listed = is('one of recording.actors', (id) => actors.has(id));
  let last = -1;
  const shapes = entryShapes(inputShape(action));
  const entry = record<RecordedInput>(shapes, ({ at, input, calls = 1 }, path) => {
    if (actorNamedBy(input) !== undefined) listed(actorNamedBy(input), `${path}.input.actor`);
    if (at <= last || at + calls > data.end.at) fault(`${path}.at`, 'is out of order.');
    last = at + calls - 1;
  });
  listOf(entry)(data.inputs, 'recording.inputs');
  return data;
}
