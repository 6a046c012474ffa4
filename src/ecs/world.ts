import { need } from '../data/checks.js';
import { copyData } from '../data/json.js';
import { show } from '../random/show.js';
import { Notices } from './notices.js';
import { readSave, type Contents } from './read-save.js';
import { Components, Tags } from './stores.js';
import type {
  ComponentDef,
  ComponentStore,
  EntityId,
  SavedWorld,
  TagDef,
  TagStore,
} from './types.js';

/**
 * Entities with their components and tags: as much of an ECS as piles and turns need.
 *
 * The listeners of its stores run once a whole change is made, and also hear of `clearAll` and
 * `loadJSON`. If one throws, the rest still run, and the call then throws the first error.
 *
 * @example
 * ```ts
 * import { EcsWorld } from 'roundkeeper/ecs';
 *
 * const world = new EcsWorld();
 * const health = world.registerComponent<number>({ name: 'health' });
 * const hero = world.createEntity();
 * health.set(hero, 12);
 * console.log(health.get(hero)); // 12
 * ```
 * @category World
 */
export class EcsWorld {
  /** @internal */
  readonly notices = new Notices();
  /**
   * Checks on a save that span several components.
   * @internal
   */
  readonly saveChecks: ((save: Contents) => void)[] = [];
  #nextId = 1;
  #entities = new Set<EntityId>();
  readonly #components = new Map<string, Components<unknown>>();
  readonly #tags = new Map<string, Tags>();

  /** Makes an entity with no components or tags. */
  createEntity(): EntityId {
    this.#entities.add(this.#nextId);
    return this.#nextId++;
  }

  /** Removes an entity with its components and tags, and returns whether it was alive. */
  destroyEntity(id: EntityId): boolean {
    if (!this.#entities.delete(id)) return false;
    this.notices.after(() => {
      for (const store of this.#components.values()) store.delete(id);
      for (const store of this.#tags.values()) store.delete(id);
    });
    return true;
  }

  /** Whether the entity has been created and not destroyed. */
  isAlive(id: EntityId): boolean {
    return this.#entities.has(id);
  }

  /** Makes the store for a component. Throws if its name is taken. */
  registerComponent<T>(def: ComponentDef<T>): ComponentStore<T> {
    const store = new Components<unknown>(def, this, 'set');
    this.#components.set(freeName(this.#components, 'Component', def), store);
    return store as ComponentStore<T>;
  }

  /**
   * Throws unless all of these can be registered.
   * @internal
   */
  needFreeComponents(defs: TagDef[]): void {
    for (const def of defs) freeName(this.#components, 'Component', def);
  }

  /** The store of a registered component. It stays the same through clearing and loading. */
  getStore<T>(def: ComponentDef<T>): ComponentStore<T> {
    const advice = 'registerComponent, or installPiles for piles,';
    return find(this.#components, 'Component', def, advice) as ComponentStore<T>;
  }

  /** Makes the store for a tag. Throws if its name is taken. */
  registerTag(def: TagDef): TagStore {
    const store = new Tags(def, this, 'add');
    this.#tags.set(freeName(this.#tags, 'Tag', def), store);
    return store;
  }

  /** The store of a registered tag. It stays the same through clearing and loading. */
  getTag(def: TagDef): TagStore {
    return find(this.#tags, 'Tag', def, 'registerTag');
  }

  /** Destroys every entity. Registrations and listeners stay, and old ids are not used again. */
  clearAll(): void {
    const nextId = this.#nextId;
    this.#replace({ nextId, entities: new Set(), components: new Map(), tags: new Map() });
  }

  /**
   * The world as plain data that shares nothing with it.
   * @throws SaveError with the path of a value that JSON would lose.
   */
  toJSON(): SavedWorld {
    const lists = <T>(stores: Map<string, Iterable<T>>) =>
      Object.fromEntries([...stores].map(([name, store]) => [name, [...store]]));
    const save: SavedWorld = {
      format: 1,
      nextId: this.#nextId,
      entities: [...this.#entities],
      components: lists<[EntityId, unknown]>(this.#components),
      tags: lists<EntityId>(this.#tags),
    };
    return copyData(save, 'save');
  }

  /**
   * Replaces all that the world holds with a copy of a save, keeping the saved ids.
   * @throws SaveError with the path of the fault, leaving the world untouched.
   */
  loadJSON(save: unknown): void {
    const contents = readSave(save, this.#components, this.#tags);
    for (const check of this.saveChecks) check(contents);
    this.#replace(contents);
  }

  #replace({ nextId, entities, components, tags }: Contents): void {
    this.notices.after(() => {
      this.#nextId = nextId;
      this.#entities = entities;
      for (const [name, store] of this.#components) store.replace(components.get(name));
      for (const [name, store] of this.#tags) {
        store.replace(tags.get(name)?.map((id) => [id, undefined]));
      }
    });
  }
}

function nameOf(kind: string, def: TagDef): string {
  need(typeof def?.name === 'string', `${kind} def`, 'an object with a name', def);
  return def.name;
}

function freeName(stores: Map<string, unknown>, kind: string, def: TagDef): string {
  const name = nameOf(kind, def);
  if (!stores.has(name)) return name;
  throw new Error(
    `${kind} ${show(name)} is already registered. Register each name once per world.`,
  );
}

function find<S>(stores: Map<string, S>, kind: string, def: TagDef, advice: string): S {
  const store = stores.get(nameOf(kind, def));
  if (store) return store;
  throw new Error(`${kind} ${show(def.name)} is not registered. Call ${advice} first.`);
}
