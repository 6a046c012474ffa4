import { isList, need } from '../data/checks.js';
import { moveAll, moveTop, type MoveAllOptions } from '../piles/moves.js';
import type { RandomFn } from '../random/rng.js';
import { show } from '../random/show.js';
import { shuffle } from '../random/shuffle.js';
import { InPileDef, PileDef } from './install-piles.js';
import { needAlive } from './stores.js';
import type { EntityId } from './types.js';
import type { EcsWorld } from './world.js';

/**
 * Makes a pile entity that holds `items`, bottom first. They leave any piles they were in.
 *
 * @throws RangeError, changing nothing, if an item is not alive or is listed twice.
 * @example
 * ```ts
 * import { createPile, EcsWorld, installPiles, pileOf } from 'roundkeeper/ecs';
 *
 * const world = new EcsWorld();
 * installPiles(world);
 * const ace = world.createEntity();
 * const deck = createPile(world, [ace]);
 * console.log(pileOf(world, ace) === deck); // true
 * ```
 * @category World piles
 */
export function createPile(world: EcsWorld, items: readonly EntityId[] = []): EntityId {
  const piles = world.getStore(PileDef);
  need(isList(items), "A pile's items", 'an array of entities', items);
  const taken = new Set<EntityId>();
  const sources = new Set<EntityId[]>();
  for (const item of items) {
    needAlive(world, item);
    if (taken.has(item)) throw new RangeError(`Entity ${item} is listed twice. List it once.`);
    taken.add(item);
    const source = pileOf(world, item);
    if (source !== undefined) sources.add(itemsOf(world, source));
  }
  // One sweep for each source, where a search for each item would be quadratic.
  for (const source of sources) {
    let kept = 0;
    for (const item of source) if (!taken.has(item)) source[kept++] = item;
    source.length = kept;
  }
  const pile = world.createEntity();
  world.notices.after(() => {
    piles.set(pile, { items: [...taken] });
    pointAt(world, pile, [...taken]);
  });
  return pile;
}

/**
 * The pile's live array, bottom first. Never change it, and copy it to move items while looping.
 * @category World piles
 */
export function pileItems(world: EcsWorld, pile: EntityId): readonly EntityId[] {
  return itemsOf(world, pile);
}

/**
 * How many items the pile holds.
 * @category World piles
 */
export function pileSize(world: EcsWorld, pile: EntityId): number {
  return itemsOf(world, pile).length;
}

/**
 * The top item, or `undefined` if the pile is empty.
 * @category World piles
 */
export function pileTop(world: EcsWorld, pile: EntityId): EntityId | undefined {
  return itemsOf(world, pile).at(-1);
}

/**
 * The pile that holds `item`, if any does.
 * @category World piles
 */
export function pileOf(world: EcsWorld, item: EntityId): EntityId | undefined {
  return world.getStore(InPileDef).get(item)?.pile;
}

/**
 * The item's place in its pile, from 0 at the bottom, or -1 if it is in none.
 * @category World piles
 */
export function indexInPile(world: EcsWorld, item: EntityId): number {
  const pile = pileOf(world, item);
  return pile === undefined ? -1 : itemsOf(world, pile).lastIndexOf(item);
}

/**
 * Puts `item` on top of `pile`, or at `index`, which is clamped. The item first leaves the pile it
 * is in, even this one, and `index` counts the places that remain.
 * @category World piles
 */
export function addToPile(world: EcsWorld, pile: EntityId, item: EntityId, index = Infinity): void {
  const items = itemsOf(world, pile);
  needAlive(world, item);
  if (withHolders(world, pile).has(item)) refuseItself(item);
  const place = Math.max(0, index);
  const source = pileOf(world, item);
  if (source !== undefined) itemsOf(world, source).splice(indexInPile(world, item), 1);
  items.splice(place, 0, item);
  if (source !== pile) pointAt(world, pile, [item]);
}

/**
 * Takes `item` out of its pile, and returns whether it was in one. It stays alive.
 * @category World piles
 */
export function removeFromPile(world: EcsWorld, item: EntityId): boolean {
  return world.getStore(InPileDef).delete(item);
}

/**
 * Moves the top `count` items of `from` onto `to`, keeping their order. A short pile gives what it
 * has; a fractional count is truncated and a negative one moves nothing.
 *
 * @returns The moved items, bottom first.
 * @category World piles
 */
export function movePileTop(world: EcsWorld, from: EntityId, to: EntityId, count = 1): EntityId[] {
  return move(world, from, to, count, (source, target) => moveTop(source, target, count));
}

/**
 * Empties `from` onto the top of `to`, turning it over with `reverse`.
 *
 * @returns The moved items, in the order they were added.
 * @category World piles
 */
export function movePileAll(
  world: EcsWorld,
  from: EntityId,
  to: EntityId,
  options?: MoveAllOptions,
): EntityId[] {
  return move(world, from, to, Infinity, (source, target) => moveAll(source, target, options));
}

/**
 * Shuffles the pile in place. Pass a seeded `rand` for a deal that repeats.
 * @category World piles
 */
export function shufflePile(world: EcsWorld, pile: EntityId, rand?: RandomFn): void {
  const items = itemsOf(world, pile);
  // Shuffling a copy leaves the pile as it was if `rand` fails.
  shuffle([...items], rand).forEach((item, at) => (items[at] = item));
}

function itemsOf(world: EcsWorld, pile: EntityId): EntityId[] {
  const found = world.getStore(PileDef).get(pile);
  if (found) return found.items;
  throw new RangeError(`Entity ${show(pile)} is not a pile. Use an id from createPile(world).`);
}

function move(
  world: EcsWorld,
  from: EntityId,
  to: EntityId,
  count: number,
  transfer: (source: EntityId[], target: EntityId[]) => EntityId[],
): EntityId[] {
  const source = itemsOf(world, from);
  const target = itemsOf(world, to);
  for (const holder of from === to ? [] : withHolders(world, to)) {
    if (pileOf(world, holder) === from && source.length - indexInPile(world, holder) <= count)
      refuseItself(holder);
  }
  const moved = transfer(source, target);
  if (from !== to) pointAt(world, to, moved);
  return moved;
}

function pointAt(world: EcsWorld, pile: EntityId, items: EntityId[]): void {
  const members = world.getStore(InPileDef);
  world.notices.after(() => {
    for (const item of items) members.set(item, { pile });
  });
}

/** A pile, the pile that holds it, and so on. A set, since a loaded save may hold a ring. */
function withHolders(world: EcsWorld, pile: EntityId): Set<EntityId> {
  const chain = new Set([pile]);
  for (const each of chain) chain.add(pileOf(world, each) ?? pile);
  return chain;
}

function refuseItself(pile: EntityId): never {
  throw new RangeError(
    `Pile ${pile} cannot hold itself, even inside another pile. Move it elsewhere.`,
  );
}
