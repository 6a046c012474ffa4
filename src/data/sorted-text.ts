import { isReference } from './paths.js';
import { isMap, isSet } from './realms.js';

/** Stands around the writing of each value, with the keys that lead to it. `write` gives the usual text. */
export type AroundText = (value: unknown, keys: readonly unknown[], write: () => string) => string;

/** What an object holds, whatever kind it is. */
export function entriesOf(owner: object): Iterable<[unknown, unknown]> {
  if (Array.isArray(owner) || isMap(owner)) return owner.entries();
  return isSet(owner) ? [...owner].entries() : Object.entries(owner);
}

/**
 * Text that is the same for the same data, whatever the order of its keys. For JSON data it is JSON
 * with sorted keys, and checksums depend on that.
 */
export function sortedText(root: unknown, around?: AroundText): string {
  const keys: unknown[] = [];
  const visit = (value: unknown): string =>
    around ? around(value, keys, () => write(value)) : write(value);

  function under(key: unknown, value: unknown): string {
    keys.push(key);
    const text = visit(value);
    keys.pop();
    return text;
  }

  function write(value: unknown): string {
    if (!isReference(value))
      return typeof value === 'string' ? JSON.stringify(value) : String(value);
    if (Array.isArray(value)) return `[${Array.from(value, (item, at) => under(at, item)).join()}]`;
    if (isMap(value) || isSet(value)) {
      const entries = [...entriesOf(value)].map(
        ([key, item]) => `${under(key, key)}:${under(key, item)}`,
      );
      return `{${entries.sort().join()}}`;
    }
    const fields = value as Record<string, unknown>;
    const parts = [];
    for (const key of Object.keys(fields).sort())
      if (fields[key] !== undefined)
        parts.push(`${JSON.stringify(key)}:${under(key, fields[key])}`);
    return `{${parts.join()}}`;
  }

  return visit(root);
}
