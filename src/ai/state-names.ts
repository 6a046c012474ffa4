import { isId, isObject } from '../data/checks.js';
import type { Frozen } from '../data/frozen.js';
import { isReference, PathFinder, valueAt } from '../data/paths.js';
import { isSet } from '../data/realms.js';
import { entriesOf } from '../data/sorted-text.js';
import { textOf, type Names } from './text.js';

/**
 * Names each object of the state by where it is, since what it holds varies with the dice. An item
 * of a list goes by its `id` if it has one, as its index shifts when others come and go.
 */
export class StateNames implements Names {
  /** Frozen objects are left out until they are asked for. */
  private readonly names = new Map<object, string>();
  private finder: PathFinder | undefined = undefined;

  constructor(
    private readonly state: unknown,
    private readonly frozen: Frozen | undefined,
  ) {
    const { names } = this;
    if (isReference(state) && !frozen?.has(state)) names.set(state, 'state');
    for (const [owner, name] of names) {
      const isList = Array.isArray(owner) || isSet(owner);
      const taken = new Set<unknown>();
      for (const [key, item] of entriesOf(owner)) {
        if (!isReference(item) || names.has(item) || frozen?.has(item)) continue;
        const id = isList ? idOf(item) : undefined;
        names.set(item, name + stepTo(key, taken.has(id) ? undefined : id));
        taken.add(id);
      }
    }
  }

  get(value: object): string | undefined {
    const { state, frozen } = this;
    const known = this.names.get(value);
    if (known || !frozen?.has(value) || !isReference(state)) return known;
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
    this.names.set(value, name);
    return name;
  }
}

const idOf = (item: unknown) => (isObject(item) && isId(item.id) ? item.id : undefined);

const stepTo = (key: unknown, id: unknown) =>
  id === undefined ? `.${textOf(key)}` : `#${textOf(id)}`;
