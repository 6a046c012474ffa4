import { deepCopy } from '../data/deep-copy.js';
import { defineField } from '../data/json.js';
import { isBuffer, isDate, isMap, isRegExp, isSet } from '../data/realms.js';

/**
 * A deep copy. Unlike `structuredClone`, it keeps prototypes and lets functions through.
 * Shared references and cycles are kept.
 */
export const clone = <T>(root: T): T => deepCopy(root, { shallowCopy, keysOf, copies: new Map() });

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
  else if (isMap(value)) shell = new Map();
  else if (isSet(value)) shell = new Set();
  // Not by `structuredClone`, which jsdom lacks.
  else if (isDate(value)) shell = new Date(value.getTime());
  else if (isRegExp(value)) shell = new RegExp(value);
  else if (isBuffer(value)) shell = value.slice(0);
  else if (ArrayBuffer.isView(value)) shell = copyView(value);
  else return Object.create(prototype) as object;
  return Object.setPrototypeOf(shell, prototype) as object;
}

/** Made by the built-in class that its tag names, as a subclass may take other arguments. */
function copyView(view: ArrayBufferView): object {
  const View = Reflect.get(
    globalThis,
    Reflect.get(view, Symbol.toStringTag) as string,
  ) as DataViewConstructor;
  const length = 'length' in view ? (view.length as number) : view.byteLength;
  return new View(view.buffer.slice(0), view.byteOffset, length);
}
