import type { Frozen } from '../data/frozen.js';
import { isReference } from '../data/paths.js';
import { sortedText } from '../data/sorted-text.js';

const LONGEST = 500;
/** A state with a codec may link its cells in a chain too long for the stack. */
const DEEPEST = 100;

/** What some objects go by. */
export interface Names {
  get(value: object): string | undefined;
}

/** `sortedText` that also takes cycles, and stays short. An object that has one of the `names` is written as that. */
export function textOf(root: unknown, frozen?: Frozen, names?: Names): string {
  const isPart = names ? undefined : frozen?.partsOf(root);
  const written = new Map<object, string>();
  return sortedText(root, (value, keys, write) => {
    if (!isReference(value)) return write();
    const known = names?.get(value) ?? written.get(value);
    if (known) return known;
    if (isPart?.(value)) return frozen!.once(textOf, value);
    if (keys.length > DEEPEST) return 'deep';
    written.set(value, 'cycle');
    const whole = write();
    // Or objects that stand in many places could take exponential room.
    const text = whole.length > LONGEST ? `&${hashOf(whole)}` : whole;
    written.set(value, text);
    return text;
  });
}

/** FNV-1a. */
export function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x1000193);
  return hash;
}
