import { copyIfPlain, deepCopy } from '../data/deep-copy.js';
import type { Frozen } from '../data/frozen.js';

/**
 * Copies arrays and plain objects all the way down, and keeps cycles. Frozen data is shared. Whatever
 * cannot be copied is shared on its own, so that it never takes the battle's data around it along.
 */
export const copyOut = <T>(value: T, frozen: Frozen | undefined): T =>
  deepCopy(value, { shallowCopy, copies: new Map(), frozen });

function shallowCopy(value: object): object {
  try {
    return copyIfPlain(value);
  } catch {
    // A getter of the game's threw.
    return value;
  }
}
