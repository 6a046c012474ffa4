/**
 * Entities with components, and piles of them, for a game that keeps its state that way.
 *
 * @module roundkeeper/ecs
 */
export { InPileDef, installPiles, PileDef, type InPile, type Pile } from './install-piles.js';
export {
  addToPile,
  createPile,
  indexInPile,
  movePileAll,
  movePileTop,
  pileItems,
  pileOf,
  pileSize,
  pileTop,
  removeFromPile,
  shufflePile,
} from './piles.js';
export { TurnCycler, type TurnCyclerTags, type TurnWorld } from './turn-cycler.js';
export type {
  ComponentDef,
  ComponentStore,
  EntityId,
  SavedWorld,
  TagDef,
  TagStore,
} from './types.js';
export { EcsWorld } from './world.js';
