import { aCount, fault, fields, listOf, once } from '../data/shape.js';
import type { Contents } from './read-save.js';
import type { Components } from './stores.js';
import type { ComponentDef, EntityId } from './types.js';
import type { EcsWorld } from './world.js';

/**
 * What a pile entity carries.
 * @category World piles
 */
export interface Pile {
  /** The members, bottom first. Change them only through the pile functions. */
  items: EntityId[];
}

/**
 * What each member of a pile carries.
 * @category World piles
 */
export interface InPile {
  /** The pile that holds it. */
  pile: EntityId;
}

/**
 * The component of a pile, saved as `'pile'`. Read it or delete it, but never set it.
 * @category World piles
 */
export const PileDef: ComponentDef<Pile> = { name: 'pile' };

/**
 * The component of a member, saved as `'inPile'`. Read it or delete it, but never set it.
 * @category World piles
 */
export const InPileDef: ComponentDef<InPile> = { name: 'inPile' };

/**
 * Registers both pile components, with their clean-up and save checks. Call it once per world.
 *
 * Deleting an item's {@link InPileDef} takes it out of its pile at once. Deleting a pile's
 * {@link PileDef} leaves its items alive and in no pile.
 * @category World piles
 */
export function installPiles(world: EcsWorld): void {
  world.needFreeComponents([PileDef, InPileDef]);
  const piles = world.registerComponent(PileDef) as Components<Pile>;
  const members = world.registerComponent(InPileDef) as Components<InPile>;
  piles.cleanUp = (_pile, { items }) => {
    for (const item of items) members.delete(item);
  };
  members.cleanUp = (item, { pile }) => {
    // A deleted pile is already gone here, so releasing its members searches nothing.
    const items = piles.get(pile)?.items ?? [];
    const index = items.lastIndexOf(item);
    if (index >= 0) items.splice(index, 1);
  };
  world.saveChecks.push(checkPiles);
}

function checkPiles({ components }: Contents): void {
  const saved = <T>(def: ComponentDef<T>) =>
    (components.get(def.name) ?? new Map()) as Map<EntityId, T>;
  const each = <T>(def: ComponentDef<T>, check: (value: T, path: string, id: EntityId) => void) =>
    [...saved(def)].forEach(([id, value], at) =>
      check(value, `save.components.${def.name}[${at}][1]`, id),
    );
  each(PileDef, fields({ items: listOf(aCount) }));
  each(InPileDef, fields({ pile: aCount }));

  const members = saved(InPileDef);
  const listed = new Set<EntityId>();
  each(PileDef, ({ items }, path, pile) => {
    items.forEach((item, at) => {
      const place = `${path}.items[${at}]`;
      once(listed, item, place);
      if (item === pile) fault(place, 'is the pile itself.');
      if (members.get(item)?.pile !== pile) {
        fault(place, `is entity ${item}, which has no inPile that names pile ${pile}.`);
      }
    });
  });
  each(InPileDef, ({ pile }, path, item) => {
    if (!listed.has(item)) fault(`${path}.pile`, `is ${pile}, which does not hold entity ${item}.`);
  });
}
