import { isId, isObject } from '../data/checks.js';
import type { Frozen } from '../data/frozen.js';
import { isReference, PathFinder, valueAt } from '../data/paths.js';
import { isMap, isSet } from '../data/realms.js';
import { textOf, type Names } from './text.js';

/** Where an object is. Few are ever asked about, so the name waits until then. */
interface Place {
  owner?: Place;
  key?: unknown;
  id?: unknown;
  name?: string;
}

/**
 * Names each object of the state by where it is, since what it holds varies with the dice. An item
 * of a list goes by its `id` if it has one, as its index shifts when others come and go.
 */
export class StateNames implements Names {
  /** Frozen objects are left out until they are asked for. */
  private readonly places = new Map<object, Place>();
  private finder: PathFinder | undefined = undefined;

  constructor(
    private readonly state: unknown,
    private readonly frozen: Frozen | undefined,
  ) {
    const { places } = this;
    if (isReference(state) && !frozen?.has(state)) places.set(state, { name: 'state' });
    const isNew = (item: unknown): item is object =>
      isReference(item) && !places.has(item) && !frozen?.has(item);
    places.forEach((owner, value) => {
      if (Array.isArray(value) || isSet(value)) {
        let taken: Set<unknown> | undefined;
        const items: unknown[] = Array.isArray(value) ? value : [...value];
        for (let key = 0; key < items.length; key++) {
          const item = items[key];
          if (!isNew(item)) continue;
          const id = idOf(item);
          places.set(item, { owner, key, id: taken?.has(id) ? undefined : id });
          if (id !== undefined) (taken ??= new Set()).add(id);
        }
      } else if (isMap(value)) {
        for (const [key, item] of value) if (isNew(item)) places.set(item, { owner, key });
      } else {
        for (const key of Object.keys(value)) {
          const item = (value as Record<string, unknown>)[key];
          if (isNew(item)) places.set(item, { owner, key });
        }
      }
    });
  }

  get(value: object): string | undefined {
    const { state, frozen } = this;
    const known = this.places.get(value);
    if (known) return nameOf(known);
    if (!frozen?.has(value) || !isReference(state)) return;
    const path = (this.finder ??= new PathFinder(state, frozen)).find(value);
    if (!path) return;
    let [name, owner]: [string, unknown] = ['state', state];
    for (const key of path) {
      const item = valueAt(owner, [key]);
      const id = idOf(item);
      const goesById =
        id !== undefined &&
        Array.isArray(owner) &&
        owner.findIndex((each) => idOf(each) === id) === key;
      name += stepTo(key, goesById ? id : undefined);
      owner = item;
    }
    this.places.set(value, { name });
    return name;
  }
}

/** Without recursion, as a state with a codec may link its cells in a long chain. */
function nameOf(place: Place): string {
  let steps = '';
  let at = place;
  for (; !at.name; at = at.owner!) steps = stepTo(at.key, at.id) + steps;
  return (place.name = at.name + steps);
}

const idOf = (item: unknown) => (isObject(item) && isId(item.id) ? item.id : undefined);

const stepTo = (key: unknown, id: unknown) =>
  id === undefined ? `.${textOf(key)}` : `#${textOf(id)}`;
