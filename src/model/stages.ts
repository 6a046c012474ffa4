import type { QueryContext } from './context.js';
import type { GameTypes, Id, StageOf } from './game.js';
import type { Order } from './order.js';

export type Planning = 'free' | 'ahead' | 'simultaneous' | 'onTurn';

/**
 * A part of a round in which actors get a turn each, such as moving or firing. Many games call it a
 * phase.
 * @category Rules
 */
export interface Stage<G extends GameTypes = GameTypes> {
  /** Unique among the stages. Saves hold it. */
  name: StageOf<G>;
  /**
   * Whether it takes place in this round. It is asked just before it would start. Default: always.
   */
  when?: (ctx: Omit<QueryContext<G>, 'actor'>) => boolean;
  /**
   * Whether it is played once more. It is asked each time that the stage ends, after the `stageEnd`
   * hook. For extra combat phases, keep a count in the state, take one off in that hook, and give
   * `(ctx) => ctx.state.combats > 0`. Default: no.
   */
  again?: (ctx: Omit<QueryContext<G>, 'actor'>) => boolean;
  /** Whose actors take part. Default: every side's. */
  sides?: readonly Id[];
  /** What may be declared in it. Default: every feat. */
  feats?: readonly G['action']['feat'][];
  /**
   * The feats that are played in it. Other queued actions wait for a later stage. Default: its
   * `feats`.
   */
  plays?: readonly G['action']['feat'][];
  /** Who acts when in it. Default: the `order` of the rules. */
  order?: Order<G>;
  /** When actors declare in it. Default: the `planning` of the rules. */
  planning?: 'free' | 'ahead' | 'simultaneous' | 'onTurn';
  /** The cost allowed in one of its turns. Default: the `budget` of the rules. */
  budget?: number | ((ctx: QueryContext<G>) => number);
}
