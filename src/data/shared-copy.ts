import { isPlainObject } from './checks.js';
import { copyIfPlain, deepCopy } from './deep-copy.js';
import type { Frozen } from './frozen.js';
import { SAVE_LIMITS, setField } from './json.js';
import { Visits } from './visits.js';

type Fields = Record<string, unknown>;

/** An array or an object with more entries than this is kept in pieces of this length. */
const PIECE = 256;

/** A wide array or object, cut up so that one changed entry costs a piece and not the whole. */
class Pieces {
  constructor(
    readonly keys: string[][] | undefined,
    readonly values: unknown[][],
  ) {}

  join(): object {
    const values = ([] as unknown[]).concat(...this.values);
    if (!this.keys) return values;
    const fields = {};
    this.keys.flat().forEach((key, at) => setField(fields, key, values[at]));
    return fields;
  }
}

/**
 * A deep copy that shares with an earlier one all that is equal and in the same place. An object
 * that stands in two places stays one, and two equal objects stay two. Neither copy ever changes.
 */
export class SharedCopy<T> {
  /** It holds an instance of a class, which was not copied. */
  readonly hasInstance: boolean;
  private readonly root: unknown;
  private readonly aroundPieces: Set<unknown>;
  /** Only the next copy needs it. */
  private pass: Pass | undefined;

  /** Throws a `RangeError` at a cycle. A copy can be the `earlier` of only one other. */
  constructor(value: T, earlier?: SharedCopy<T>, frozen?: Frozen) {
    const pass = (this.pass = new Pass(earlier?.pass, frozen));
    this.root = pass.copy(value, earlier?.pass && earlier.root, 0);
    this.hasInstance = pass.hasInstance;
    this.aroundPieces = pass.aroundPieces;
    if (earlier) earlier.pass = undefined;
  }

  /** The value as it was. Other copies may hold parts of it, so never change it. */
  read(): T {
    const { aroundPieces } = this;
    const shallowCopy = (value: object) =>
      value instanceof Pieces ? value.join() : aroundPieces.has(value) ? copyIfPlain(value) : value;
    return deepCopy(this.root, { shallowCopy, copies: new Map() }) as T;
  }
}

/** One walk over a value, beside the earlier copy. Each method gives `old` back if it is equal. */
class Pass {
  hasInstance = false;
  /** The copies that are in pieces, or hold one that is. */
  readonly aroundPieces = new Set<unknown>();
  private piecesMet = 0;
  private readonly visits: Visits;
  /** The objects that stand in several places, in this copy and in the earlier one. */
  private readonly repeated = new Set<unknown>();
  private readonly wasRepeated: Set<unknown> | undefined;
  private readonly taken = new Set<unknown>();
  /** The frozen objects that stand for themselves, in this copy and in the earlier one. */
  private readonly kept = new Set<unknown>();
  private readonly wasKept: Set<unknown> | undefined;

  constructor(
    earlier: Pass | undefined,
    private readonly frozen: Frozen | undefined,
  ) {
    this.wasKept = earlier?.kept.size ? earlier.kept : undefined;
    this.wasRepeated = earlier?.repeated.size ? earlier.repeated : undefined;
    this.visits = earlier?.visits ?? new Visits();
    this.visits.begin();
  }

  copy(value: unknown, old: unknown, depth: number): unknown {
    if (typeof value !== 'object' || !value) return value;
    const visit = this.visits.meet(value);
    if (visit.walk === this.visits.walk) {
      if (this.aroundPieces.has(visit.result)) this.piecesMet++;
      return (this.repeated.add(visit.result), visit.result);
    }
    if (this.frozen?.has(value)) return (this.kept.add(value), value);
    // What can change must not come back as the frozen object that it equals.
    if (this.wasKept?.has(old)) old = undefined;
    if (depth > SAVE_LIMITS.depth) throw new RangeError('The value contains itself.');
    // What was one object may be two by now, and only the first may have the old copy.
    if (this.wasRepeated?.has(old)) {
      if (this.taken.has(old)) old = undefined;
      else this.taken.add(old);
    }
    const { piecesMet } = this;
    if (Array.isArray(value)) {
      visit.result =
        value.length > PIECE
          ? this.pieces(undefined, value, old, depth)
          : this.items(value, old, depth);
    } else if (isPlainObject(value)) visit.result = this.fields(value, old, depth);
    else return ((this.hasInstance = true), value);
    if (this.piecesMet > piecesMet) this.aroundPieces.add(visit.result);
    visit.walk = this.visits.walk;
    return visit.result;
  }

  private items<T>(items: T[], old: unknown, depth: number): T[] {
    const was = Array.isArray(old) ? (old as T[]) : undefined;
    let fresh = was?.length === items.length ? undefined : items.slice();
    for (let at = 0; at < items.length; at++) {
      const item = this.copy(items[at], was?.[at], depth + 1) as T;
      if (fresh || !Object.is(item, was![at])) (fresh ??= was!.slice())[at] = item;
    }
    return fresh ?? was!;
  }

  private fields(fields: Fields, old: unknown, depth: number): object {
    const keys = Object.keys(fields);
    const values = Object.values(fields);
    if (keys.length > PIECE) return this.pieces(keys, values, old, depth);
    // Only a copy has this very prototype: an instance that was not copied may still change.
    const was =
      old && Object.getPrototypeOf(old) === Object.prototype ? (old as Fields) : undefined;
    if (!was || !hasKeys(was, keys)) {
      const fresh = { ...fields };
      for (const key of keys)
        fresh[key] = this.copy(fresh[key], was && Object.hasOwn(was, key) && was[key], depth + 1);
      return fresh;
    }
    let fresh: Fields | undefined;
    let at = 0;
    // V8 reads fields far faster in this kind of loop than by a list of keys.
    for (const key in was) {
      const before = was[key];
      const value = values[at++];
      const field = typeof value === 'object' ? this.copy(value, before, depth + 1) : value;
      if (!Object.is(field, before)) (fresh ??= { ...was })[key] = field;
    }
    return fresh ?? was;
  }

  private pieces(keys: string[] | undefined, values: unknown[], old: unknown, depth: number) {
    this.piecesMet++;
    const was = old instanceof Pieces ? old : undefined;
    const cut = <T>(all: T[], before: T[][] | undefined): T[][] => {
      const pieces = Array.from({ length: Math.ceil(all.length / PIECE) }, (_, at) =>
        this.items(all.slice(at * PIECE, (at + 1) * PIECE), before?.[at], depth),
      );
      const isSame =
        before?.length === pieces.length && pieces.every((it, at) => it === before[at]);
      return isSame ? before : pieces;
    };
    const fresh = new Pieces(keys && cut(keys, was?.keys), cut(values, was?.values));
    return was && fresh.keys === was.keys && fresh.values === was.values ? was : fresh;
  }
}

/** In the same sequence, since a rule that goes through them can tell. */
function hasKeys(fields: Fields, keys: string[]): boolean {
  let count = 0;
  for (const key in fields) if (key !== keys[count++]) return false;
  return count === keys.length;
}
