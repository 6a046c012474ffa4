import { SaveError } from '../model/errors.js';
import { show } from '../random/show.js';
import { isId, isList, isObject } from './checks.js';

/** Throws a `SaveError` unless the value found at `path` has this shape. */
export type Shape = (value: unknown, path: string) => void;

export function fault(path: string, problem: string): never {
  throw new SaveError(path, problem);
}

export const is =
  (wanted: string, test: (value: unknown) => unknown): Shape =>
  (value, path) => {
    if (!test(value))
      fault(path, `must be ${wanted}, but is ${value === undefined ? 'missing' : show(value)}.`);
  };

export const anything: Shape = () => {};

export const anId = /* @__PURE__ */ is('a string or a number', isId);

export const aNumber = /* @__PURE__ */ is('a number', Number.isFinite);

export const aFlag = /* @__PURE__ */ is('true or false', (value) => typeof value === 'boolean');

/** The bound leaves room to count on without losing precision. */
export const aCount = /* @__PURE__ */ is(
  'a whole number, 0 or more',
  (value) => Number.isInteger(value) && (value as number) >= 0 && (value as number) < 2 ** 52,
);

export const oneOf = (...known: unknown[]): Shape =>
  is(known.map(show).join(' or '), (value) => known.includes(value));

export const optional =
  (shape: Shape): Shape =>
  (value, path) => {
    if (value !== undefined) shape(value, path);
  };

const anArray = /* @__PURE__ */ is('an array', isList);

export const listOf =
  (item: Shape): Shape =>
  (value, path) => {
    anArray(value, path);
    (value as unknown[]).forEach((entry, at) => item(entry, `${path}[${at}]`));
  };

const anObject = /* @__PURE__ */ is('an object', isObject);

/** A shape for every field of `T`, so that leaving one unchecked is a compile error. */
export type Shapes<T> = Record<keyof T, Shape>;

/** An object with these fields. `also` checks how they fit together, once each has passed. */
export const fields =
  <T>(shapes: Record<string, Shape>, also?: (value: T, path: string) => void): Shape =>
  (value, path) => {
    anObject(value, path);
    for (const key in shapes)
      shapes[key]!((value as Record<string, unknown>)[key], `${path}.${key}`);
    also?.(value as T, path);
  };

/** `fields`, for all the fields of `T`. */
export const record: <T>(shapes: Shapes<T>, also?: (value: T, path: string) => void) => Shape =
  fields;

/** Adds to `seen`, and refuses a value that was there. */
export function once(seen: Set<unknown>, value: unknown, path: string): void {
  if (seen.has(value)) fault(path, `repeats ${show(value)}.`);
  seen.add(value);
}

/** A list in which no item stands twice. */
export const setOf =
  (item: Shape): Shape =>
  (value, path) => {
    const seen = new Set();
    listOf((entry, at) => {
      item(entry, at);
      once(seen, entry, at);
    })(value, path);
  };

export const pairOf =
  (item: Shape): Shape =>
  (value, path) => {
    listOf(item)(value, path);
    if ((value as unknown[]).length !== 2) fault(path, 'must have two items.');
  };
