import { suggest } from '../model/errors.js';
import type { Id } from '../model/game.js';
import { show } from '../random/show.js';

export { needCount } from '../turns/countdown.js';

// Checks for what JavaScript callers pass, where the compiler cannot help.

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function isPlainObject(value: object): value is Record<string, unknown> {
  const prototype: unknown = Object.getPrototypeOf(value);
  // The last test admits plain objects from another realm, such as an iframe.
  return prototype === Object.prototype || !prototype || !Object.getPrototypeOf(prototype);
}

export const isList = (value: unknown): value is readonly unknown[] => Array.isArray(value);

export const isId = (value: unknown): value is Id =>
  typeof value === 'string' || Number.isFinite(value);

export const isPromise = (value: unknown): value is PromiseLike<unknown> =>
  typeof (value as PromiseLike<unknown> | undefined)?.then === 'function';

const NOT_ASYNC =
  'Rules cannot be async. Write a generator feat, `*run(ctx) { yield cue }`, and await in the presenter.';

export function need(ok: unknown, name: string, wanted: string, value: unknown): asserts ok {
  if (!ok) throw new TypeError(`${name} must be ${wanted}, but got ${show(value)}.`);
}

export function needAmount(name: string, value: unknown): number {
  need(typeof value === 'number' && value >= 0, name, 'a number, 0 or more', value);
  return value;
}

export function needOneOf<T extends string>(name: string, value: T, known: readonly T[]): T {
  if (known.includes(value)) return value;
  throw new TypeError(`${name} cannot be ${show(value)}. ${suggest(value, known)}`);
}

/** An object with no keys but the `known` ones, so that a misspelt option is never ignored. */
export function needKeys(name: string, value: unknown, known: readonly string[]): void {
  need(isObject(value), name, 'an object', value);
  for (const key in value) {
    if (!known.includes(key)) needOneOf(`A key of ${name.replace(/^The /, 'the ')}`, key, known);
  }
}

export function needRule(name: string, rule: unknown, mayYield = false): void {
  need(typeof rule === 'function', name, 'a function', rule);
  const kind = rule.constructor.name;
  if (kind.startsWith('Async')) throw new TypeError(`${name} is async. ${NOT_ASYNC}`);
  if (kind === 'GeneratorFunction' && !mayYield) {
    throw new TypeError(`${name} cannot be a generator. Write a function that calls ctx.cue(cue).`);
  }
}

/** What a rule returned, unless that is a promise. */
export function sync<T>(result: T): T {
  // Most rules give a primitive, on which looking for `then` is slow.
  if (typeof result !== 'object' && typeof result !== 'function') return result;
  if (!isPromise(result)) return result;
  // The rule is at fault already; its late rejection must not take the process down as well.
  result.then(undefined, () => {});
  throw new TypeError(NOT_ASYNC);
}

/** Whether two values hold the same data. It does not look inside instances of classes. */
export function isSameData(a: unknown, b: unknown): boolean {
  if (a === b || (a !== a && b !== b)) return true;
  if (isList(a) && isList(b))
    return a.length === b.length && a.every((item, at) => isSameData(item, b[at]));
  if (!isObject(a) || !isObject(b)) return false;
  if (!isPlainObject(a) || !isPlainObject(b))
    return Object.getPrototypeOf(a) === Object.getPrototypeOf(b);
  // JSON leaves out a field that is undefined, so that is the same as none.
  for (const key in a) if (!isSameData(a[key], b[key])) return false;
  for (const key in b) if (!Object.hasOwn(a, key) && !isSameData(a[key], b[key])) return false;
  return true;
}
