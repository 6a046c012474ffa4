import { isPlainObject } from './checks.js';
import { isMap, isSet } from './realms.js';

/** Keys and indices from a root down. In a `Map` or a `Set`, an index counts its values. */
export type Path = (string | number)[];

/** Deep enough for a game, its unit and the unit's item. A sprite leads on to a whole engine. */
const MOST_NESTED_INSTANCES = 3;

interface Place {
  parent: Place | undefined;
  key: string | number;
  /** How many instances of classes it lies within. */
  instances: number;
}

export const isReference = (value: unknown): value is object =>
  typeof value === 'object' && value !== null;

const isCollection = (value: object): value is Map<unknown, unknown> | Set<unknown> =>
  isMap(value) || isSet(value);

function pathOf(place: Place): Path {
  const path = [];
  for (let at = place; at.parent; at = at.parent) path.push(at.key);
  return path.reverse();
}

/** Visits each object under `root` once, nearest first. `again` is told of its other places. */
function walk(root: object, again?: (value: object, place: Place) => void): Map<object, Place> {
  const places = new Map<object, Place>([[root, { parent: undefined, key: '', instances: 0 }]]);
  for (const [owner, parent] of places) {
    const items = Array.isArray(owner)
      ? owner
      : isCollection(owner)
        ? [...owner.values()]
        : undefined;
    const instances = parent.instances + (items || isPlainObject(owner) ? 0 : 1);
    if (instances > MOST_NESTED_INSTANCES || ArrayBuffer.isView(owner)) continue;
    const visit = (value: unknown, key: string | number) => {
      if (!isReference(value)) return;
      if (places.has(value)) again?.(value, { parent, key, instances });
      else places.set(value, { parent, key, instances });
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

/** For each object that stands in several places, those places. */
export function findShared(root: object): Path[][] {
  const repeats = new Map<object, Path[]>();
  const places = walk(root, (value, place) => {
    if (!repeats.has(value)) repeats.set(value, []);
    repeats.get(value)!.push(pathOf(place));
  });
  return [...repeats].map(([value, paths]) => [pathOf(places.get(value)!), ...paths]);
}

/**
 * For each object that both hold, its path in each. What lies within such an object is left out.
 * With `repeats`, an object that stands in several places of `first` is listed for each.
 */
export function findCommon(first: object, second: object, repeats = false): [Path, Path][] {
  const inSecond = walk(second);
  const covered = new Set<Place | undefined>();
  const common: [Path, Path][] = [];
  const again: [object, Place][] = [];
  const places = walk(first, repeats ? (value, place) => again.push([value, place]) : undefined);
  for (const [value, place] of [...places, ...again]) {
    const other = inSecond.get(value);
    const isInside = covered.has(place.parent);
    if (other || isInside) covered.add(place);
    if (other && !isInside) common.push([pathOf(place), pathOf(other)]);
  }
  return common;
}
