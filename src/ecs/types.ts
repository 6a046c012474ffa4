/**
 * Names an entity within its world: a whole number, 1 or more.
 * @category World
 */
export type EntityId = number;

/**
 * Describes a tag: a mark that an entity has or lacks.
 * @category World
 */
export interface TagDef {
  /** Identifies the tag in a world and in its saves. */
  readonly name: string;
}

/**
 * Describes a component: a value of type `T` that an entity may carry. Only plain data can be saved.
 * @category World
 */
export interface ComponentDef<T> {
  /** Identifies the component in a world and in its saves. */
  readonly name: string;
  /** Checks or upgrades each value that is loaded. Throw to refuse the save. */
  readonly parse?: (saved: unknown) => T;
}

/**
 * The entities that have one tag, in the order they got it.
 * @category World
 */
export interface TagStore extends Iterable<EntityId> {
  /** How many entities have the tag. */
  readonly size: number;
  /** Whether the entity has the tag. */
  has(id: EntityId): boolean;
  /** Tags a living entity. One that has the tag keeps its place. */
  add(id: EntityId): void;
  /** Takes the tag off, and returns whether it was there. */
  delete(id: EntityId): boolean;
  /** Calls `listener` after each change of this kind. Returns a function that unsubscribes. */
  subscribe(change: 'add' | 'delete', listener: (id: EntityId) => void): () => void;
}

/**
 * One component's values by entity, in the order they were first set.
 * @category World
 */
export interface ComponentStore<T> extends Iterable<[EntityId, T]> {
  /** How many entities have the component. */
  readonly size: number;
  /** Whether the entity has the component. */
  has(id: EntityId): boolean;
  /** The entity's live value, if it has one. */
  get(id: EntityId): T | undefined;
  /** Gives a living entity this value. */
  set(id: EntityId, value: T): void;
  /** Takes the component off, and returns whether it was there. */
  delete(id: EntityId): boolean;
  /** Calls `listener` with each value set, or deleted. Returns a function that unsubscribes. */
  subscribe(change: 'set' | 'delete', listener: (id: EntityId, value: T) => void): () => void;
}

/**
 * A whole world as plain data.
 * @category World
 */
export interface SavedWorld {
  /** The version of this layout. */
  format: 1;
  /** The id that the next entity gets. */
  nextId: EntityId;
  /** The living entities. */
  entities: EntityId[];
  /** Each component's values, by its name. */
  components: Record<string, [EntityId, unknown][]>;
  /** Each tag's entities, by its name. */
  tags: Record<string, EntityId[]>;
}
