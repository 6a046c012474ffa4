import {
  aCount,
  anId,
  anything,
  fault,
  fields,
  is,
  listOf,
  oneOf,
  optional,
  record,
} from '../data/shape.js';
import { actionShape } from '../format/check-fields.js';
import type { Mark, RecordedInput, SavedRecording } from '../format/current.js';
import { anchorsShape } from '../format/sharing.js';
import { INPUTS } from '../input/table.js';
import type { Id } from '../model/game.js';
import type { Input } from '../model/inputs.js';
import type { Rulebook } from '../rules/rulebook.js';
import { readDocument } from './load.js';

/** The actor that must be in the battle for this input. */
export const actorNamedBy = (input: Input): Id | undefined =>
  input.type === 'tick' || input.type === 'join' ? undefined : input.actor;

/** A private copy of a recording, checked but for its `start`. */
export function readRecording(rules: Rulebook, given: unknown): SavedRecording {
  const data = readDocument(given, 'recording') as SavedRecording;
  const checksum = is('text', (value) => typeof value === 'string');
  const mark = record<Mark>({ at: aCount, round: aCount, checksum });
  record<Omit<SavedRecording, 'format' | 'inputs'>>({
    start: fields({}),
    actors: listOf(anId),
    rounds: listOf(mark),
    end: mark,
  })(data, 'recording');

  const actors = new Set<unknown>(data.actors);
  const listed = is('one of recording.actors', (id) => actors.has(id));
  const action = actionShape(rules, anything);
  const input = fields<Input>({ type: oneOf(...Object.keys(INPUTS)) }, (value, path) => {
    const shapes = INPUTS[value.type].fields;
    if (actorNamedBy(value) !== undefined) listed(actorNamedBy(value), `${path}.actor`);
    fields('action' in shapes ? { ...shapes, action } : shapes)(value, path);
  });
  let last = -1;
  const shapes = { at: aCount, input, anchors: anchorsShape(), calls: optional(aCount) };
  const entry = record<RecordedInput>(shapes, ({ at, calls = 1 }, path) => {
    if (!calls) fault(`${path}.calls`, 'must be 1 or more.');
    if (at <= last || at + calls > data.end.at) fault(`${path}.at`, 'is out of order.');
    last = at + calls - 1;
  });
  listOf(entry)(data.inputs, 'recording.inputs');
  return data;
}
