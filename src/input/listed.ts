import { isPlainObject } from '../data/checks.js';
import { copyIfPlain } from '../data/deep-copy.js';
import type { Frozen } from '../data/frozen.js';
import { findCommon, isReference, valueAt } from '../data/paths.js';
import type { Core } from '../round/port.js';

type Fields = Record<string, unknown>;

/** Each object under some listed actions, with the fields that it had. Instances and frozen data go unread. */
export type Listing = Map<object, object>;

/** Adds an action to a listing, so that an edit at any depth can be found later. */
export function note(listing: Listing, action: object, frozen: Frozen | undefined): void {
  const due = [action];
  for (let value; (value = due.pop());) {
    if (listing.has(value)) continue;
    const fields = frozen?.has(value) ? value : copyIfPlain(value);
    listing.set(value, fields);
    if (fields === value) continue;
    for (const field of Object.values(fields)) if (isReference(field)) due.push(field);
  }
}

/**
 * Tells which objects of a listed action came from the battle as they are: those that nobody has
 * edited, and the battle's own, which play may have changed since.
 */
export function trustedIn(core: Core, listing: Listing, action: object) {
  let own: Set<unknown> | undefined;
  // Only when something has changed, as it goes through the whole state.
  const isOwn = (value: object) =>
    (own ??= new Set(
      findCommon(action, core.belongings(), core.rules).map(([path]) => valueAt(action, path)),
    )).has(value);
  function isIntact(root: object, isExcused?: (value: object) => boolean): boolean {
    const met = new Set([root]);
    for (const value of met) {
      if (isExcused?.(value)) continue;
      const fields = listing.get(value);
      if (fields === value) continue;
      if (!fields || !hasFields(value as Fields, fields as Fields)) return false;
      for (const field of Object.values(fields)) if (isReference(field)) met.add(field);
    }
    return true;
  }
  if (isIntact(action)) return new Set([action]);
  return { has: (value: object) => isIntact(value) || isIntact(value, isOwn) };
}

function hasFields(value: Fields, fields: Fields): boolean {
  const keys = Object.keys(value);
  return (
    value.length === fields.length &&
    keys.length === Object.keys(fields).length &&
    keys.every((key) => Object.hasOwn(fields, key) && Object.is(value[key], fields[key]))
  );
}

/** What a schema gave back, with the trusted objects of the action in the place of its copies. */
export function withOriginals(
  result: unknown,
  given: unknown,
  trusted: { has(value: object): boolean },
): unknown {
  if (!isReference(result) || !isReference(given) || result === given) return result;
  if (trusted.has(given)) return given;
  const restore = (item: unknown, key: string | number) =>
    withOriginals(item, valueAt(given, [key]), trusted);
  // In a list that the schema has cut down, an index no longer tells which item was which.
  if (Array.isArray(result))
    return result.length === (given as Fields).length ? result.map(restore) : result;
  if (!isPlainObject(result)) return result;
  return Object.fromEntries(Object.entries(result).map(([key, item]) => [key, restore(item, key)]));
}
