import { deepCopy } from '../data/deep-copy.js';
import { defineField } from '../data/json.js';

/**
 * A deep copy. Unlike `structuredClone`, it keeps prototypes and lets functions through.
 * Shared references and cycles are kept.
 */
export const detach = <T>(root: T): T => deepCopy(root, { shallowCopy, keysOf, copies: new Map() });

const keysOf = (value: object) => (ArrayBuffer.isView(value) ? [] : Object.keys(value));

function shallowCopy(value: object): object {
  const shell = shellOf(value);
  // Assignment would call a class's setters.
  for (const key of keysOf(value)) defineField(shell, key, Reflect.get(value, key));
  return shell;
}

function shellOf(value: object): object {
  const prototype = Object.getPrototypeOf(value) as object | null;
  let shell: object;
  if (Array.isArray(value)) shell = new Array(value.length);
  else if (value instanceof Map) shell = new Map();
  else if (value instanceof Set) shell = new Set();
  else if (
    ArrayBuffer.isView(value) ||
    [Date, RegExp, ArrayBuffer].some((kind) => value instanceof kind)
  )
    shell = structuredClone(value);
  else return Object.create(prototype) as object;
  return Object.setPrototypeOf(shell, prototype) as object;
}
