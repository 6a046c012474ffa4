import { copyIfPlain, deepCopy } from '../data/deep-copy.js';

/**
 * Copies arrays and plain objects all the way down, and keeps cycles. Whatever cannot be copied is
 * shared on its own, so that it never takes the battle's data around it along.
 */
export const copyOut = <T>(value: T): T => deepCopy(value, { shallowCopy, copies: new Map() });

function shallowCopy(value: object): object {
  try {
    return copyIfPlain(value);
  } catch {
    // A getter of the game's threw.
    return value;
  }
}
