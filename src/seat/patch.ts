import { isList, isObject } from '../data/checks.js';

/**
 * A change to JSON data. `[value]` replaces it. An object changes its fields or items by their keys,
 * and there `0` deletes a field. An array is first rebuilt from the runs under `REORDER`, if any.
 * `[patch, order]` then puts an object's keys in this order, each by its place among them when sorted.
 */
export type Patch = [unknown] | [Patch, number[]] | { [key: string]: Patch | 0 | number[] };

/** Holds pairs: where a run starts in the old array, or -1 for new items, and its length. */
export const REORDER = '~';

export function freeze<T>(value: T): T {
  if (typeof value === 'object' && value && !Object.isFrozen(value))
    Object.values(Object.freeze(value)).forEach(freeze);
  return value;
}

/** Gives frozen data, which shares with `old` all that has not changed. Throws if the patch does not fit. */
export function applyPatch<T>(old: T, patch: Patch | undefined): T {
  if (patch === undefined) return old;
  if (isList(patch) && patch.length === 1) return freeze(patch[0]) as T;
  if (isList(patch)) return inOrder(applyPatch(old, patch[0]), patch[1]);
  if (!isObject(patch)) throw misfit();
  if (isList(old)) return Object.freeze(patchItems(old, patch)) as T;
  if (!isObject(old)) throw misfit();
  // Through a map, since assigning to `__proto__` would set the prototype.
  const fields = new Map(Object.entries(old));
  for (const [key, change] of Object.entries(patch)) {
    if (change === 0) fields.delete(key);
    else fields.set(key, applyPatch(fields.get(key), change as Patch));
  }
  return Object.freeze(Object.fromEntries(fields)) as T;
}

function inOrder<T>(object: T, order: number[]): T {
  if (!isObject(object)) throw misfit();
  const keys = Object.keys(object).sort();
  const ordered = Object.fromEntries(order.map((at) => [keys[at]!, object[keys[at]!]]));
  if (Object.keys(ordered).sort().join() !== keys.join()) throw misfit();
  return Object.freeze(ordered) as T;
}

function patchItems(
  old: readonly unknown[],
  { [REORDER]: runs, ...changes }: Record<string, unknown>,
) {
  const items = runs ? [] : [...old];
  const most = old.length + Object.keys(changes).length;
  for (let at = 0; isList(runs) && at < runs.length; at += 2) {
    const [start, length] = runs.slice(at, at + 2) as [number, number];
    if (!(items.length + length <= most)) throw misfit();
    for (let each = 0; each < length; each++) items.push(start < 0 ? undefined : old[start + each]);
  }
  for (const [key, change] of Object.entries(changes)) {
    if (!((+key) in items)) throw misfit();
    items[+key] = applyPatch(items[+key], change as Patch);
  }
  if (items.includes(undefined)) throw misfit();
  return items;
}

const misfit = () => new TypeError('Its change does not fit the view before it.');
