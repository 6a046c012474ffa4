import { need, needOneOf } from '../data/checks.js';
import { show } from '../random/show.js';
import type { Notices } from './notices.js';
import type { ComponentDef, ComponentStore, EntityId, TagStore } from './types.js';

interface Host {
  notices: Notices;
  isAlive(id: EntityId): boolean;
}

export function needAlive(world: Pick<Host, 'isAlive'>, id: EntityId): void {
  if (world.isAlive(id)) return;
  throw new RangeError(`Entity ${show(id)} is not alive. Use an id from world.createEntity().`);
}

/** What tags and components share: values by entity, and listeners. */
class Store<T> {
  readonly data = new Map<EntityId, T>();
  /** Mends references to a deleted value, before any listener runs. */
  cleanUp?: (id: EntityId, value: T) => void;
  readonly #listeners = new Set<{ change: string; listener: (id: EntityId, value: T) => void }>();

  constructor(
    readonly def: ComponentDef<T>,
    private readonly host: Host,
    private readonly gain: 'add' | 'set',
  ) {}

  get size(): number {
    return this.data.size;
  }

  has(id: EntityId): boolean {
    return this.data.has(id);
  }

  delete(id: EntityId): boolean {
    if (!this.has(id)) return false;
    const value = this.data.get(id) as T;
    this.host.notices.after(() => {
      this.data.delete(id);
      this.#tell('delete', id, value);
      this.cleanUp?.(id, value);
    });
    return true;
  }

  subscribe(change: string, listener: (id: EntityId, value: T) => void): () => void {
    needOneOf('The change to subscribe to', change, [this.gain, 'delete']);
    need(typeof listener === 'function', 'A listener', 'a function', listener);
    const entry = { change, listener };
    this.#listeners.add(entry);
    return () => void this.#listeners.delete(entry);
  }

  /** Skips `cleanUp`, as the world replaces every store together. */
  replace(entries: Iterable<[EntityId, T]> = []): void {
    for (const [id, value] of this.data) this.#tell('delete', id, value);
    this.data.clear();
    for (const [id, value] of entries) this.put(id, value);
  }

  protected put(id: EntityId, value: T): void {
    needAlive(this.host, id);
    this.host.notices.after(() => {
      this.data.set(id, value);
      this.#tell(this.gain, id, value);
    });
  }

  #tell(change: string, id: EntityId, value: T): void {
    for (const entry of this.#listeners) {
      if (entry.change !== change) continue;
      this.host.notices.post(() => {
        if (this.#listeners.has(entry)) entry.listener(id, value);
      });
    }
  }
}

export class Components<T> extends Store<T> implements ComponentStore<T> {
  get(id: EntityId): T | undefined {
    return this.data.get(id);
  }

  set(id: EntityId, value: T): void {
    need(value !== undefined, `The value of ${show(this.def.name)}`, 'given', value);
    this.put(id, value);
  }

  [Symbol.iterator](): Iterator<[EntityId, T]> {
    return this.data.entries();
  }
}

export class Tags extends Store<undefined> implements TagStore {
  add(id: EntityId): void {
    if (!this.has(id)) this.put(id, undefined);
  }

  [Symbol.iterator](): Iterator<EntityId> {
    return this.data.keys();
  }
}
