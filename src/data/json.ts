import { SaveError } from '../model/errors.js';
import { show } from '../random/show.js';
import { isPlainObject } from './checks.js';

/** Bounds on plain data, so that a hostile or runaway value is refused quickly. */
export interface DataLimits {
  depth: number;
  /** Counts 1 for each character of a string or key, `NODE` for an array or object, 1 for the rest. */
  size: number;
  /** Objects that are trusted, and so neither checked nor copied. */
  exempt?: { has(value: object): boolean } | undefined;
}

/** Arrays and objects weigh more, as they take far more memory than their text. */
const NODE = 25;

export const SAVE_LIMITS: DataLimits = { depth: 200, size: 50_000_000 };

export const pathTo = (path: string, key: string | number): string =>
  typeof key === 'string' && /^[a-z_$][\w$]{0,40}$/i.test(key)
    ? `${path}.${key}`
    : `${path}[${show(key)}]`;

/** Plain assignment would take `__proto__` for the prototype. */
export function setField(object: Record<string, unknown>, key: string, value: unknown): void {
  if (key !== '__proto__') object[key] = value;
  else defineField(object, key, value);
}

export function defineField(object: object, key: string, value: unknown): void {
  Object.defineProperty(object, key, {
    value,
    writable: true,
    enumerable: true,
    configurable: true,
  });
}

/**
 * Copies JSON data, and throws a `SaveError` with the path of anything that JSON would lose.
 * Fields that are `undefined` are left out, unless `strict` makes them a fault too.
 */
export function copyData<T>(root: T, path: string, strict = false, limits = SAVE_LIMITS): T {
  let room = limits.size;
  const keys: (string | number)[] = [];

  function fail(problem: string, depth: number): never {
    throw new SaveError(keys.slice(0, depth).reduce(pathTo, path), problem);
  }

  function copy(value: unknown, depth: number): unknown {
    room -=
      typeof value === 'string' ? value.length + 1 : value && typeof value === 'object' ? NODE : 1;
    if (room < 0) fail(`is larger than ${limits.size}, the limit on size.`, 0);
    if (typeof value === 'string' || typeof value === 'boolean' || value === null) return value;
    // Adding 0 turns -0 into the 0 that JSON would make of it.
    if (typeof value === 'number' && Number.isFinite(value)) return value + 0;
    if (typeof value === 'object') {
      if (limits.exempt?.has(value)) return value;
      if (depth >= limits.depth) {
        fail(`contains itself, or is nested more than ${limits.depth} deep.`, Math.min(depth, 8));
      }
      if (Array.isArray(value)) {
        const items = [];
        for (let at = 0; at < value.length; at++)
          items.push(copy(value[(keys[depth] = at)], depth + 1));
        return items;
      }
      if (isPlainObject(value)) {
        const fields = {};
        for (const key of Object.keys(value)) {
          const field = value[(keys[depth] = key)];
          room -= key.length;
          if (strict || field !== undefined) setField(fields, key, copy(field, depth + 1));
        }
        return fields;
      }
    }
    const what = typeof value === 'object' ? `a ${value.constructor.name}` : show(value);
    return fail(
      `is ${what}, which JSON would lose. Use plain data${strict ? ' or a codec' : ''}.`,
      depth,
    );
  }

  return copy(root, 0) as T;
}
