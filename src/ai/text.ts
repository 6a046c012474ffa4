import { isReference } from '../data/paths.js';
import { isMap, isSet } from '../data/realms.js';

const LONGEST = 500;
/** A state with a codec may link its cells in a chain too long for the stack. */
const DEEPEST = 100;

/** What an object holds, whatever kind it is. */
export function entriesOf(owner: object): Iterable<[unknown, unknown]> {
  if (Array.isArray(owner) || isMap(owner)) return owner.entries();
  return isSet(owner) ? [...owner].entries() : Object.entries(owner);
}

/**
 * Text that is the same for the same data. Unlike JSON it takes maps, sets and cycles, and ignores
 * the order of fields. An object that has one of the `names` is written as that.
 */
export function textOf(value: unknown, names?: ReadonlyMap<object, string>): string {
  return isReference(value) ? write(value, names, new Map(), 0) : ofPrimitive(value);
}

const ofPrimitive = (value: unknown) => (typeof value === 'string' ? `"${value}"` : String(value));

function write(
  value: unknown,
  names: ReadonlyMap<object, string> | undefined,
  written: Map<object, string>,
  depth: number,
): string {
  if (!isReference(value)) return ofPrimitive(value);
  const known = names?.get(value) ?? written.get(value);
  if (known) return known;
  if (depth > DEEPEST) return 'deep';
  written.set(value, 'cycle');
  const parts: string[] = [];
  const isList = Array.isArray(value);
  if (isList) for (const item of value) parts.push(write(item, names, written, depth + 1));
  else {
    for (const [key, item] of entriesOf(value))
      if (item !== undefined)
        parts.push(
          `${write(key, names, written, depth + 1)}:${write(item, names, written, depth + 1)}`,
        );
  }
  const whole = isList ? `[${parts.join()}]` : `{${parts.sort().join()}}`;
  // Or objects that stand in many places could take exponential room.
  const text = whole.length > LONGEST ? `&${hashOf(whole)}` : whole;
  written.set(value, text);
  return text;
}

/** FNV-1a. */
export function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x1000193);
  return hash;
}
