import { copyIfPlain, deepCopy } from '../data/deep-copy.js';
import { show } from '../random/show.js';

/**
 * Copies the legend's template for `symbol`: plain objects, arrays, maps and sets at any depth.
 * `structuredClone` would reject methods and silently strip an instance of its class.
 */
export function copyTemplate(template: unknown, symbol: string): unknown {
  function shallowCopy(value: object): object {
    const prototype: unknown = Object.getPrototypeOf(value);
    if (prototype === Map.prototype) return new Map();
    if (prototype === Set.prototype) return new Set();
    const copy = copyIfPlain(value);
    if (copy !== value) return copy;
    throw new TypeError(
      `The template for ${show(symbol)} holds a class instance, which cannot be copied. ` +
        'Give the legend a function that makes the piece instead.',
    );
  }
  return deepCopy(template, { shallowCopy, keysOf: Reflect.ownKeys, copies: new Map() });
}
