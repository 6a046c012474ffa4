import { SaveError } from '../model/errors.js';
import { isPlainObject } from './checks.js';
import { pathTo, SAVE_LIMITS } from './json.js';

/** From this many objects on, what a search finds in a part is kept apart from what it finds in the whole. */
const LARGE = 256;

type Search<T> = (value: object, frozen: Frozen) => T;

/**
 * Knows which objects are deeply frozen plain data, and what searches have found in them. Only
 * rules with `frozen` have one, and all copies of a battle share it.
 */
export class Frozen {
  /** How many objects each holds, itself included. */
  private readonly sizes = new WeakMap<object, number>();
  private readonly findings = new Map<Search<unknown>, WeakMap<object, unknown>>();

  constructor(private readonly keys: readonly string[]) {}

  /** Whether nothing in a value can ever change. */
  has(value: object): boolean {
    return Object.isFrozen(value) && this.measure(value, 0) > 0;
  }

  /** The same, for a value that would be slow to search. */
  isLarge(value: object): boolean {
    return Object.isFrozen(value) && this.measure(value, 0) >= LARGE;
  }

  /**
   * Tells a search of `root` which objects to leave to `once`. Within frozen data those are the
   * large parts, which its replacement is likely to keep.
   */
  partsOf(root: unknown): (value: object) => boolean {
    if (typeof root !== 'object' || !root || !this.has(root)) return (value) => this.has(value);
    return (value) => value !== root && (this.sizes.get(value) ?? 0) >= LARGE;
  }

  /** What a search gives for a frozen value. It is run the first time only. */
  once<T>(search: Search<T>, value: object): T {
    let found = this.findings.get(search);
    if (!found) this.findings.set(search, (found = new WeakMap()));
    if (!found.has(value)) found.set(value, search(value, this));
    return found.get(value) as T;
  }

  /** Deeply freezes what the state has under the rules' keys. If any of that is not plain data, it freezes nothing. */
  freezeIn(state: unknown): void {
    if (typeof state !== 'object' || !state) return;
    const values = this.keys.map((key) =>
      // What every object inherits, such as `constructor`, is no key of the state.
      key in Object.prototype && !Object.hasOwn(state, key) ? undefined : (state as Fields)[key],
    );
    const found = new Set<object>();
    values.forEach((value, at) => this.collect(value, [this.keys[at]!], found));
    for (const value of found) Object.freeze(value);
    for (const value of values) if (typeof value === 'object' && value) this.has(value);
  }

  /** Finds the objects that have yet to be frozen. */
  private collect(value: unknown, keys: (string | number)[], found: Set<object>): void {
    if (typeof value === 'function') refuse(keys, 'is a function');
    if (typeof value !== 'object' || !value || found.has(value) || this.has(value)) return;
    const isList = Array.isArray(value);
    if (!isList && !isPlainObject(value)) refuse(keys, `is a ${value.constructor.name}`);
    if (keys.length > SAVE_LIMITS.depth)
      refuse(keys.slice(0, 8), 'contains itself, or is nested too deeply');
    for (const key of Object.keys(value)) {
      keys.push(isList ? Number(key) : key);
      const field = Object.getOwnPropertyDescriptor(value, key)!;
      if (!('value' in field)) refuse(keys, 'is a getter');
      this.collect(field.value, keys, found);
      keys.pop();
    }
    found.add(value);
  }

  /** Gives 0 for what may change. That is not remembered, since it may yet be frozen. */
  private measure(value: object, depth: number): number {
    const known = this.sizes.get(value);
    if (known) return known;
    if (depth > SAVE_LIMITS.depth || !Object.isFrozen(value)) return 0;
    if (!Array.isArray(value) && !isPlainObject(value)) return 0;
    let size = 1;
    for (const key of Object.keys(value)) {
      const field = Object.getOwnPropertyDescriptor(value, key)!;
      const item: unknown = field.value;
      if (!('value' in field) || typeof item === 'function') return 0;
      if (typeof item !== 'object' || !item) continue;
      const more = this.measure(item, depth + 1);
      if (!more) return 0;
      size += more;
    }
    // A map's cells are many, and few are ever asked about.
    if (size > 1 || !depth) this.sizes.set(value, size);
    return size;
  }
}

type Fields = Record<string, unknown>;

function refuse(keys: (string | number)[], problem: string): never {
  throw new SaveError(
    keys.reduce<string>(pathTo, 'state'),
    `${problem}, and what the rules name as frozen must be plain data.`,
  );
}
