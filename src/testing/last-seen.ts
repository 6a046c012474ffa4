import { isPlainObject } from '../data/checks.js';
import type { Frozen } from '../data/frozen.js';
import { pathTo } from '../data/json.js';
import { isReference } from '../data/paths.js';
import { isDate, isMap, isSet } from '../data/realms.js';
import type { Holding } from '../round/port.js';

/** Deep enough for a game, its unit and the unit's item. A sprite leads on to a whole engine. */
const MOST_NESTED_INSTANCES = 3;

/** What one object holds, one level deep. */
interface Contents {
  /** Nothing for an array or a collection, whose values are in order. */
  readonly keys: string[] | undefined;
  readonly values: unknown[];
  /** They are never called, since one may give something new each time. */
  readonly getters: string[] | undefined;
}

/** Stands for the contents of what cannot change. */
const UNREAD: Contents = { keys: undefined, values: [], getters: undefined };

/** An object, where it was found, and what it held. */
export interface Spot {
  readonly object: object;
  readonly contents: Contents;
  readonly root: Holding;
  readonly parent: Spot | undefined;
  /** Its index among the parent's values. */
  readonly at: number;
  readonly instances: number;
}

/**
 * Remembers what each object under some roots held, so that a later write can be found and named.
 * Unlike a proxy or a freeze, it leaves the game its very own objects.
 */
export class LastSeen {
  readonly spots = new Map<object, Spot>();
  /** The objects that are new or have changed since the `earlier` one. */
  readonly news: Spot[] = [];

  /** Objects that `elsewhere` has are left to it, and frozen data is not looked into. */
  constructor(
    readonly roots: Holding[],
    frozen: Frozen | undefined,
    earlier?: LastSeen,
    elsewhere?: LastSeen,
  ) {
    const found: Spot[] = [];
    const visit = (object: unknown, root: Holding, parent: Spot | undefined, at: number) => {
      if (!isReference(object) || this.spots.has(object) || elsewhere?.spots.has(object)) return;
      const instances = (parent?.instances ?? 0) + (isInstance(object) ? 1 : 0);
      if (instances > MOST_NESTED_INSTANCES) return;
      const before = earlier?.spots.get(object)?.contents;
      const contents = frozen?.has(object)
        ? UNREAD
        : before && changeIn(object, before) === undefined
          ? before
          : read(object);
      const spot = { object, contents, root, parent, at, instances };
      this.spots.set(object, spot);
      found.push(spot);
      if (contents !== before) this.news.push(spot);
    };
    for (const root of roots) {
      visit(root.value, root, undefined, 0);
      for (const spot of found) {
        const { values } = spot.contents;
        for (let at = 0; at < values.length; at++)
          if (typeof values[at] === 'object') visit(values[at], root, spot, at);
      }
      found.length = 0;
    }
  }

  isOf(roots: Holding[]): boolean {
    const own = this.roots;
    return (
      roots.length === own.length &&
      roots.every(({ value }, at) => Object.is(value, own[at]!.value))
    );
  }

  /** The first change to an object that `counts`. */
  findChange(counts?: (spot: Spot) => boolean): { root: Holding; path: string } | undefined {
    for (const spot of this.spots.values()) {
      if (spot.contents === UNREAD) continue;
      const key = changeIn(spot.object, spot.contents);
      if (key === undefined || counts?.(spot) === false) continue;
      return { root: spot.root, path: stepTo(pathOf(spot), spot, key) };
    }
  }
}

export function pathOf(spot: Spot): string {
  const chain = [];
  for (let each = spot; each.parent; each = each.parent) chain.push(each);
  return chain.reduceRight(
    (path, { parent, at }) => stepTo(path, parent!, parent!.contents.keys?.[at] ?? at),
    nameOf(spot.root),
  );
}

function stepTo(path: string, { object, contents }: Spot, key: string | number): string {
  if (isSet(object) || isDate(object)) return path;
  if (!isMap(object)) return pathTo(path, key);
  // A map's values are its keys and items in turn.
  const at = Number(key) - (Number(key) % 2);
  const name = contents.values[at] ?? itemsOf(object)![at];
  return typeof name === 'string' || typeof name === 'number' ? pathTo(path, name) : path;
}

const isInstance = (object: object) =>
  !Array.isArray(object) && !isPlainObject(object) && !(isMap(object) || isSet(object));

function itemsOf(object: object): ArrayLike<unknown> | undefined {
  if (Array.isArray(object)) return object as unknown[];
  if (isPlainObject(object)) return;
  if (isMap(object)) return [...object].flat();
  if (isSet(object)) return [...object];
  if (isDate(object)) return [object.getTime()];
  if (ArrayBuffer.isView(object) && 'length' in object) return object as Uint8Array;
}

function read(object: object): Contents {
  const items = itemsOf(object);
  if (items) return { keys: undefined, values: Array.from(items), getters: undefined };
  const keys = Object.getOwnPropertyNames(object);
  let getters: string[] | undefined;
  const values = keys.map((key): unknown => {
    const field = Object.getOwnPropertyDescriptor(object, key)!;
    if (!('value' in field)) (getters ??= []).push(key);
    return field.value;
  });
  return { keys, values, getters };
}

/** The first key or index at which an object no longer holds these contents. */
function changeIn(
  object: object,
  { keys, values, getters }: Contents,
): string | number | undefined {
  if (!keys) {
    const items = itemsOf(object)!;
    const shared = Math.min(items.length, values.length);
    for (let at = 0; at < shared; at++) if (!Object.is(items[at], values[at])) return at;
    return items.length === values.length ? undefined : shared;
  }
  const now = Object.getOwnPropertyNames(object);
  for (let at = 0; at < keys.length; at++) {
    const key = keys[at]!;
    // A whole number sorts ahead of other keys, so a new key need not be the last.
    if (now[at] !== key) return now.includes(key) ? now[at] : key;
    if (getters?.includes(key)) continue;
    if (!Object.is((object as Record<string, unknown>)[key], values[at])) return key;
  }
  return now[keys.length];
}

export const nameOf = ({ group, key }: Holding): string =>
  key === undefined ? group : pathTo(group, key);
