import type { QueryContext } from './context.js';
import type { GameTypes } from './game.js';

/** The names of a game's resources. Rules without types of their own take any. */
export type ResourceOf<G extends GameTypes> = G extends { resource: infer Name extends string }
  ? Name
  : string extends G['action']['feat']
    ? string
    : never;

/** What an action takes. Only a game that names resources may give an object. */
export type CostOf<G> = G extends { resource: infer Name extends string }
  ? number | { [Key in Name | 'budget']?: number }
  : number;

/**
 * A pool that each actor has, such as mana, movement or a reaction. Feats name it in their `cost`.
 *
 * Its amount follows `start` or `size` until play first changes it, or a feat or hook reads it. So a
 * rule may `join` an actor and then write its state. One that a save lacks starts in the same way.
 * Amounts are finite numbers.
 * @category Rules
 */
export interface Resource<G extends GameTypes = GameTypes> {
  /** What it holds when it is full. In a query, `ctx.actor` is its owner. */
  size: number | ((ctx: QueryContext<G>) => number);
  /** When it is refilled, ahead of that moment's hooks. */
  refill: 'turnStart' | 'turnEnd' | 'roundStart' | 'roundEnd' | 'never';
  /**
   * What a refill adds, up to the size; it never lowers the amount. Without it, a refill sets the
   * amount to the size.
   */
  gain?: number | ((ctx: QueryContext<G>) => number);
  /** What it holds at first. Default: its size. */
  start?: number | ((ctx: QueryContext<G>) => number);
}

/** Any other value compiles, since rules that are an instance of a class may have such a field of their own. */
export type Resources<G extends GameTypes> = G extends { resource: infer Name extends string }
  ? Record<Name, Resource<G>>
  : Record<string, Resource<G>> | NonNullable<unknown> | null;

/** How much an actor has of each resource. */
export type ResourceLevels<G extends GameTypes = GameTypes> = Record<
  ResourceOf<G>,
  {
    /** What it can still spend. */
    left: number;
    /** What a full one holds. */
    size: number;
  }
>;
