import { isPlainObject } from './checks.js';
import type { Frozen } from './frozen.js';
import { isMap, isSet } from './realms.js';

/** Keys and indices from a root down. In a `Map` or a `Set`, an index counts its values. */
export type Path = (string | number)[];

/** Deep enough for a game, its unit and the unit's item. A sprite leads on to a whole engine. */
const MOST_NESTED_INSTANCES = 3;

interface Place {
  parent: Place | undefined;
  key: string | number;
  /** Of the places in one parent, an earlier one has a lower rank. */
  rank: number;
  /** How many instances of classes it lies within. */
  instances: number;
}

export const isReference = (value: unknown): value is object =>
  typeof value === 'object' && value !== null;

const isCollection = (value: object): value is Map<unknown, unknown> | Set<unknown> =>
  isMap(value) || isSet(value);

/** The places from a root down to this one. */
function routeTo(place: Place): Place[] {
  const route = [];
  for (let at = place; at.parent; at = at.parent) route.push(at);
  return route.reverse();
}

const pathOf = (place: Place): Path => routeTo(place).map(({ key }) => key);

interface WalkOptions {
  /** Is told of an object's other places. */
  again?: ((value: object, place: Place) => void) | undefined;
  /** The objects that are not looked into. */
  isClosed?: ((value: object, place: Place) => boolean) | undefined;
}

/** Visits each object under `root` once, nearest first. */
function walk(root: object, { again, isClosed }: WalkOptions): Map<object, Place> {
  const places = new Map<object, Place>([
    [root, { parent: undefined, key: '', rank: 0, instances: 0 }],
  ]);
  for (const [owner, parent] of places) {
    if (isClosed?.(owner, parent)) continue;
    const items = Array.isArray(owner)
      ? owner
      : isCollection(owner)
        ? [...owner.values()]
        : undefined;
    const instances = parent.instances + (items || isPlainObject(owner) ? 0 : 1);
    if (instances > MOST_NESTED_INSTANCES || ArrayBuffer.isView(owner)) continue;
    const visit = (value: unknown, key: string | number) => {
      if (!isReference(value)) return;
      const rank = places.size;
      if (places.has(value)) again?.(value, { parent, key, rank, instances });
      else places.set(value, { parent, key, rank, instances });
    };
    if (items) items.forEach(visit);
    else for (const key of Object.keys(owner)) visit(Reflect.get(owner, key), key);
  }
  return places;
}

/** What a path leads to, if anything. It follows own keys only. */
export function valueAt(root: unknown, path: Path): unknown {
  let value = root;
  for (const key of path) {
    if (!isReference(value)) return;
    const owner = isCollection(value) ? [...value.values()] : value;
    value = Object.hasOwn(owner, key) ? Reflect.get(owner, key) : undefined;
  }
  return value;
}

/** For each object that stands in several places, those places. It does not look into what is `closed`. */
export function findShared(root: object, closed?: ReadonlySet<object>): Path[][] {
  const repeats = new Map<object, Path[]>();
  const places = walk(root, {
    again(value, place) {
      if (!repeats.has(value)) repeats.set(value, []);
      repeats.get(value)!.push(pathOf(place));
    },
    isClosed: closed && ((value) => closed.has(value)),
  });
  return [...repeats].map(([value, paths]) => [pathOf(places.get(value)!), ...paths]);
}

/** Where the objects under a root are. Frozen parts have finders of their own, made when first needed. */
export class PathFinder {
  private readonly places: Map<object, Place>;
  private readonly parts: [object, Place][] = [];

  constructor(
    root: object,
    private readonly frozen: Frozen | undefined,
  ) {
    const isPart = frozen?.partsOf(root);
    this.places = walk(root, {
      isClosed: isPart && ((value, place) => isPart(value) && this.parts.push([value, place]) > 0),
    });
  }

  /** The nearest place of an object. What is frozen makes no difference to it, since saves hold these paths. */
  find(value: object): Path | undefined {
    if (this.parts.length && this.frozen!.has(value))
      return this.routeTo(value, new Map())?.map(({ key }) => key);
    const place = this.places.get(value);
    return place && pathOf(place);
  }

  private routeTo(value: object, tried: Map<object, Place[] | undefined>): Place[] | undefined {
    const own = this.places.get(value);
    let best = own && routeTo(own);
    for (const [part, place] of this.parts) {
      if (part === value) continue;
      if (!tried.has(part))
        tried.set(part, this.frozen!.once(finderOf, part).routeTo(value, tried));
      const rest = tried.get(part);
      const route = rest && [...routeTo(place), ...rest];
      if (route && (!best || isNearer(route, best))) best = route;
    }
    return best;
  }
}

const finderOf = (part: object, frozen: Frozen) => new PathFinder(part, frozen);

/** Whether one walk over the whole would take this route first. */
function isNearer(route: Place[], other: Place[]): boolean {
  if (route.length !== other.length) return route.length < other.length;
  const fork = route.findIndex((place, at) => place !== other[at]);
  return fork >= 0 && route[fork]!.rank < other[fork]!.rank;
}

interface CommonOptions {
  frozen: Frozen | undefined;
  /** Lists an object that stands in several places of `first` for each. */
  repeats?: boolean;
  /** Objects of `first` that are not looked into. */
  closed?: ReadonlySet<object> | undefined;
}

/** For each object that both hold, its path in each. What lies within such an object is left out. */
export function findCommon(
  first: object,
  second: object,
  { frozen, repeats, closed }: CommonOptions,
): [Path, Path][] {
  const inSecond = new PathFinder(second, frozen);
  const covered = new Set<Place | undefined>();
  const common: [Path, Path][] = [];
  const again: [object, Place][] = [];
  const places = walk(first, {
    again: repeats ? (value, place) => again.push([value, place]) : undefined,
    isClosed: (value) => !!(closed?.has(value) || (frozen?.isLarge(value) && inSecond.find(value))),
  });
  for (const [value, place] of [...places, ...again]) {
    const isInside = covered.has(place.parent);
    const other = !isInside && inSecond.find(value);
    if (other || isInside) covered.add(place);
    if (other) common.push([pathOf(place), other]);
  }
  return common;
}
