import { copyIfPlain, deepCopy } from '../data/deep-copy.js';
import { isMap, isSet } from '../data/realms.js';
import { show } from '../random/show.js';

/**
 * Copies the legend's template for `symbol`: plain objects, arrays, maps and sets at any depth.
 * `structuredClone` would reject methods and silently strip an instance of its class.
 */
export function copyTemplate(template: unknown, symbol: string): unknown {
  function shallowCopy(value: object): object {
    // By name, so that another realm's is copied and a subclass is not.
    if (isMap(value) && value.constructor.name === 'Map') return new Map();
    if (isSet(value) && value.constructor.name === 'Set') return new Set();
    const copy = copyIfPlain(value);
    if (copy !== value) return copy;
    throw new TypeError(
      `The template for ${show(symbol)} holds a class instance, which cannot be copied. ` +
        'Give the legend a function that makes the piece instead.',
    );
  }
  return deepCopy(template, { shallowCopy, keysOf: Reflect.ownKeys, copies: new Map() });
}
