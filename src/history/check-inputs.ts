import { aCount, fields, is, oneOf, optional, type Shape, type Shapes } from '../data/shape.js';
import type { RecordedInput } from '../format/current.js';
import { anchorsShape } from '../format/sharing.js';
import type { AnyInput } from '../model/any-game.js';
import { INPUTS } from '../round/port.js';

/** Any input, by the table's fields. `action` checks its action, if it has one. */
export const inputShape = (action: Shape): Shape =>
  fields<AnyInput>({ type: oneOf(...Object.keys(INPUTS)) }, (input, path) => {
    const shapes = INPUTS[input.type].fields;
    fields('action' in shapes ? { ...shapes, action } : shapes)(input, path);
  });

export const entryShapes = (input: Shape): Shapes<RecordedInput> => ({
  at: aCount,
  input,
  anchors: anchorsShape(),
  calls: optional(
    is(
      'a whole number, 1 or more',
      (calls) => Number.isSafeInteger(calls) && (calls as number) > 0,
    ),
  ),
});
