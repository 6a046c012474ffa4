import {
  aCount,
  aFlag,
  anId,
  anything,
  fault,
  fields,
  listOf,
  optional,
  record,
  type Shape,
} from '../data/shape.js';
import { eventShape } from '../format/check-events.js';
import type { RecordedInput, SavedParts, SavedWait } from '../format/current.js';
import { answerFault } from '../round/port.js';
import { entryShapes, inputShape } from './check-inputs.js';

/** Checks the way from a save's checkpoint into its waiting feat. The rules may have changed since. */
export function checkWait(
  wait: unknown,
  { current, moment }: SavedParts,
  root: string,
): asserts wait is SavedWait {
  const anAction = fields({});
  let next = moment;
  const inOrder = (at: number, length: number, path: string) => {
    if (at < next) fault(`${path}.at`, 'is out of order.');
    next = at + length;
  };
  const asked = optional(fields({ options: listOf(anything) }));
  const reseed = fields<{ at: number }>(
    { at: aCount, cues: aCount, seed: anId, side: optional(anId) },
    ({ at }, path) => inOrder(at, 0, path),
  );
  const sent = record<RecordedInput & { asked?: { options: unknown[] } }>(
    { ...entryShapes(inputShape(anAction)), asked },
    ({ at, calls = 1, input, asked }, path) => {
      inOrder(at, calls, path);
      if (input.type !== 'choose') return;
      if (!asked) fault(`${path}.asked`, 'is missing.');
      const problem = answerFault({ options: asked.options, min: 0, max: Infinity }, input.indices);
      if (problem) fault(`${path}.input.indices`, `is wrong. ${problem}`);
    },
  );
  const entry: Shape = (value, path) =>
    (Object.hasOwn(value ?? {}, 'seed') ? reseed : sent)(value, path);
  const event = eventShape(anAction, optional(anAction));
  record<SavedWait>(
    {
      inputs: listOf(entry),
      at: aCount,
      cues: aCount,
      asks: aFlag,
      events: listOf(event),
      heard: aCount,
    },
    ({ at, events, heard }, path) => {
      inOrder(at, 0, path);
      if (heard > events.length) fault(`${path}.heard`, 'is more than there are events.');
      const ending = events.findIndex(({ type }) => type === 'roundEnd' || type === 'battleEnd');
      if (ending >= 0) fault(`${path}.events[${ending}]`, 'cannot come in the middle of a feat.');
    },
  )(wait, `${root}.wait`);
  if (current?.stage !== 'started') fault(`${root}.current`, 'must be the feat that waits.');
}
