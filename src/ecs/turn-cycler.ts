import { needKeys } from '../data/checks.js';
import { advanceTurn, currentSeat, makeTurnOrder } from '../turns/turn-order.js';
import { Notices } from './notices.js';
import type { EntityId, TagDef } from './types.js';
import type { EcsWorld } from './world.js';

/**
 * All that a {@link TurnCycler} asks of a world. An {@link EcsWorld} is one.
 * @category Turn order
 */
export interface TurnWorld<Entity = EntityId, Tag = TagDef> {
  /** The entities with a tag, in a steady order. A `Set` serves. */
  getTag(tag: Tag): Iterable<Entity> & {
    /** Gives an entity the tag. */
    add(entity: Entity): unknown;
    /** Takes the tag off an entity. */
    delete(entity: Entity): unknown;
  };
}

/**
 * The tags that a {@link TurnCycler} works with. Neither of the others may be the `controlled` tag.
 * @category Turn order
 */
export interface TurnCyclerTags<Tag = TagDef> {
  /** Marks the entities that take turns. */
  readonly controlled: Tag;
  /** Marks the entity that holds the turn. */
  readonly activeTurn: Tag;
  /** Moves along with `activeTurn`. */
  readonly cameraTarget?: Tag;
}

/**
 * Passes a tag round the controlled entities. Its state is all in the tags, and is saved with them.
 *
 * @example
 * ```ts
 * import { EcsWorld, TurnCycler } from 'roundkeeper/ecs';
 *
 * const world = new EcsWorld();
 * const tags = { controlled: { name: 'party' }, activeTurn: { name: 'active' } };
 * const party = world.registerTag(tags.controlled);
 * const [knight, mage] = [world.createEntity(), world.createEntity()];
 * party.add(knight);
 * party.add(mage);
 * world.registerTag(tags.activeTurn).add(knight);
 *
 * const cycler = new TurnCycler(world, tags);
 * console.log(cycler.advance(), cycler.activeEntityId === mage); // false true
 * ```
 * @category Turn order
 */
export class TurnCycler<Entity = EntityId, Tag = TagDef> {
  readonly #world: TurnWorld<Entity, Tag>;
  readonly #tags: TurnCyclerTags<Tag>;

  /** Changes no tag: give `activeTurn` to whoever starts. */
  constructor(world: TurnWorld<Entity, Tag>, tags: TurnCyclerTags<NoInfer<Tag>>) {
    needKeys('tags', tags, ['controlled', 'activeTurn', 'cameraTarget']);
    const { controlled, activeTurn } = tags;
    if (controlled === undefined || activeTurn === undefined) refuseTag('activeTurn');
    // An EcsWorld knows a tag by its name, and need not have registered it yet.
    needApart(tags, (tag) => (noticesOf(world) && (tag as TagDef | null)?.name) ?? tag);
    this.#world = world;
    this.#tags = { ...tags };
  }

  /** The entity that holds the turn, if any does. */
  get activeEntityId(): Entity | undefined {
    const [active] = this.#world.getTag(this.#tags.activeTurn);
    return active;
  }

  /** Whether the turn is on the first controlled entity. Always true with fewer than two. */
  get allControlledEntitiesActed(): boolean {
    const seats = [...this.#world.getTag(this.#tags.controlled)];
    return seats.length < 2 || seats[0] === this.activeEntityId;
  }

  /**
   * Gives the turn to the next controlled entity, or to the first if none of them holds it.
   *
   * @returns Whether the round wrapped. With fewer than two it does nothing and returns `true`.
   */
  advance(): boolean {
    const { controlled, activeTurn, cameraTarget } = this.#tags;
    const seats = [...this.#world.getTag(controlled)];
    if (seats.length < 2) return true;
    needApart(this.#tags, (tag) => this.#world.getTag(tag));
    const held = seats.indexOf(this.activeEntityId as Entity);
    const order = makeTurnOrder(seats, Math.max(0, held));
    const wrapped = held >= 0 && advanceTurn(order);
    const next = currentSeat(order) as Entity;

    const moving = cameraTarget === undefined ? [activeTurn] : [activeTurn, cameraTarget];
    const stores = moving.map((tag) => this.#world.getTag(tag));
    const handOver = () => {
      for (const store of stores) {
        for (const holder of [...store]) if (holder !== next) store.delete(holder);
        store.add(next);
      }
    };
    // An EcsWorld holds its listeners back until both tags have moved.
    const notices = noticesOf(this.#world);
    if (notices) notices.after(handOver);
    else handOver();
    return wrapped;
  }
}

function noticesOf(world: object | undefined): Notices | undefined {
  const notices = (world as Partial<Pick<EcsWorld, 'notices'>> | undefined)?.notices;
  return notices instanceof Notices ? notices : undefined;
}

/** A tag that moves is taken off all but one entity, which would disband the controlled ones. */
function needApart<Tag>(tags: TurnCyclerTags<Tag>, identify: (tag: Tag) => unknown): void {
  for (const role of ['activeTurn', 'cameraTarget'] as const) {
    const tag = tags[role];
    if (tag !== undefined && identify(tag) === identify(tags.controlled)) refuseTag(role);
  }
}

function refuseTag(role: string): never {
  throw new TypeError(`TurnCycler needs two different tags for controlled and ${role}.`);
}
