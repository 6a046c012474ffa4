import { isPlainObject } from './checks.js';
import type { Frozen } from './frozen.js';
import { copyData, SAVE_LIMITS } from './json.js';
import { isReference } from './paths.js';
import { isMap, isSet } from './realms.js';

/** Each object that has been copied, and its copy. */
export type CopyMap = Map<object, object>;

export interface CopyOptions {
  /** Copies one level, with a `Map` or `Set` left empty. Giving `value` back shares it. */
  shallowCopy(value: object): object;
  /**
   * The fields to follow. With it, a `Map` or `Set` is filled too. Default: an array's items, or an
   * object's enumerable keys.
   */
  keysOf?(value: object): PropertyKey[];
  /** What has been copied so far. With it, shared objects stay shared and cycles are kept. */
  copies?: CopyMap | undefined;
  /** Keeps shared objects shared, but takes a cycle for a fault. */
  noCycles?: boolean;
  /** With it, deeply frozen plain data is shared. */
  frozen?: Frozen | undefined;
}

/** Copies any value. At a cycle that it may not keep, it throws a `RangeError`. */
export function deepCopy<T>(root: T, options: CopyOptions): T {
  if (typeof root !== 'object' || !root) return root;
  const tooDeep: object[] = [];
  const result = copy(root, 0, options, tooDeep) as T;
  // Carried on from here, so that a long chain cannot overflow the stack.
  for (const value of tooDeep) fill(value, options.copies!.get(value)!, 1, options, tooDeep);
  return result;
}

function copy(value: unknown, depth: number, options: CopyOptions, tooDeep: object[]): unknown {
  if (typeof value !== 'object' || !value) return value;
  const { copies } = options;
  const known = copies?.get(value);
  if (known) return known;
  if (options.frozen?.has(value)) return value;
  const fresh = options.shallowCopy(value);
  if (fresh === value) return value;
  // Noted only once it is whole, a copy cannot be found from within itself.
  const keepsCycles = copies && !options.noCycles;
  if (keepsCycles) copies.set(value, fresh);
  if (depth < SAVE_LIMITS.depth) fill(value, fresh, depth + 1, options, tooDeep);
  else if (keepsCycles) tooDeep.push(value);
  else throw new RangeError('The value contains itself, or is nested too deeply.');
  if (!keepsCycles) copies?.set(value, fresh);
  return fresh;
}

function fill(
  source: object,
  fresh: object,
  depth: number,
  options: CopyOptions,
  tooDeep: object[],
): void {
  if (Array.isArray(fresh) && !options.keysOf) {
    for (let at = 0; at < fresh.length; at++) {
      if (typeof fresh[at] === 'object') fresh[at] = copy(fresh[at], depth, options, tooDeep);
    }
    return;
  }
  const fields = fresh as Record<PropertyKey, unknown>;
  if (options.keysOf) {
    for (const key of options.keysOf(fresh))
      if (typeof fields[key] === 'object') fields[key] = copy(fields[key], depth, options, tooDeep);
  } else {
    // V8 reads fields far faster in this kind of loop than by a list of keys.
    for (const key in fields) {
      const value = fields[key];
      if (typeof value === 'object' && value && Object.hasOwn(fields, key))
        fields[key] = copy(value, depth, options, tooDeep);
    }
    return;
  }
  // Through the prototypes, as a subclass's own methods may need fields that a copy lacks.
  if (isMap(source)) {
    for (const [key, item] of source) {
      Map.prototype.set.call(
        fresh,
        copy(key, depth, options, tooDeep),
        copy(item, depth, options, tooDeep),
      );
    }
  } else if (isSet(source)) {
    for (const item of source) Set.prototype.add.call(fresh, copy(item, depth, options, tooDeep));
  }
}

/** One level of an array or a plain object. Anything else is given back as it is. */
export const copyIfPlain = (value: object): object =>
  Array.isArray(value) ? value.slice() : isPlainObject(value) ? { ...value } : value;

/** Copies arrays and plain objects all the way down. What it cannot copy is shared, not refused. */
export function copyLoosely<T>(value: T, frozen?: Frozen, copies?: CopyMap): T {
  if (typeof value !== 'object') return value;
  try {
    return deepCopy(value, { shallowCopy: copyIfPlain, copies, noCycles: true, frozen });
  } catch {
    return value;
  }
}

/** A quick copy of a game's state. What it cannot copy gets the error that a save would give. */
export function copyState<T>(
  state: T,
  path: string,
  copies: CopyMap,
  frozen: Frozen | undefined,
): T {
  try {
    return isReference(state) ? (copyPlain(state, 0, copies, frozen) as T) : state;
  } catch {
    return copyData(state, path, true);
  }
}

/** Apart from `deepCopy`, so that V8 sees only the state's few shapes here. Forks spend most of their time in it. */
function copyPlain(value: object, depth: number, copies: CopyMap, frozen?: Frozen): object {
  const known = copies.get(value) ?? (frozen?.has(value) && value);
  if (known) return known;
  if (depth >= SAVE_LIMITS.depth) throw new RangeError('The value is nested too deeply.');
  let fresh;
  if (Array.isArray(value)) {
    fresh = value.slice() as unknown[];
    for (let at = 0; at < fresh.length; at++) {
      const item = fresh[at];
      if (isReference(item)) fresh[at] = copyPlain(item, depth + 1, copies, frozen);
    }
  } else if (isPlainObject(value)) {
    fresh = { ...value };
    for (const key in fresh) {
      const field = fresh[key];
      if (isReference(field) && Object.hasOwn(fresh, key))
        fresh[key] = copyPlain(field, depth + 1, copies, frozen);
    }
  } else throw new TypeError('An instance of a class cannot be copied.');
  // Noted only once it is whole, a copy cannot be found from within itself.
  copies.set(value, fresh);
  return fresh;
}
