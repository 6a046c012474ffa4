import { isList } from '../data/checks.js';
import { SAVE_LIMITS, setField } from '../data/json.js';
import { isReference, valueAt, type Path } from '../data/paths.js';
import { aCount, fault, listOf, optional, pairOf, type Shape } from '../data/shape.js';

// JSON writes an object out once for each place where it stands. A save lists those places.

const aKey: Shape = (key, path) => typeof key === 'string' || aCount(key, path);

export const pathGroups = (): Shape => optional(listOf(listOf(listOf(aKey))));

export const anchorsShape = (): Shape => optional(listOf(pairOf(listOf(aKey))));

/**
 * Makes the places of each group hold one object again. A place that no longer holds the same data
 * was edited on purpose, and is left alone. Joining only equals can make no cycle.
 */
export function joinShared(root: object, groups: Path[][], at: string): void {
  let room = SAVE_LIMITS.size;

  function isSame(a: unknown, b: unknown): boolean {
    if (--room < 0) fault(at, 'lists more than a save can hold.');
    if (a === b) return true;
    if (!isReference(a) || !isReference(b) || isList(a) !== isList(b)) return false;
    const [keys, others] = [Object.keys(a), Object.keys(b)];
    room -= keys.length + others.length;
    return (
      keys.length === others.length &&
      keys.every((key) => isSame(valueAt(a, [key]), valueAt(b, [key])))
    );
  }

  for (const [first = [], ...others] of groups) {
    const value = valueAt(root, first);
    for (const path of others) {
      if (isReference(value) && isSame(value, valueAt(root, path))) putAt(root, path, value);
    }
  }
}

/** Replaces the object that a path leads to. */
export function putAt(root: object, path: Path, value: unknown): void {
  if (!path.length || !isReference(value) || !isReference(valueAt(root, path))) return;
  setField(valueAt(root, path.slice(0, -1)) as Record<string, unknown>, `${path.at(-1)}`, value);
}
