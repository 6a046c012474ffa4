import type { QueryContext } from './context.js';
import type { GameTypes, Id, StageOf } from './game.js';
import type { Order } from './order.js';

export type Planning = 'free' | 'ahead' | 'simultaneous' | 'onTurn';

/**
 * One pass over the actors within a round. Players call it a phase.
 * @category Rules
 */
export interface Stage<G extends GameTypes = GameTypes> {
  /** Unique among the stages. Saves hold it. */
  name: StageOf<G>;
  /** Asked as its time comes in each round: whether it takes place. Default: always. */
  when?: (ctx: Omit<QueryContext<G>, 'actor'>) => boolean;
  /** Whose actors take part. Default: every side's. */
  sides?: readonly Id[];
  /** What may be declared in it. Default: every feat. */
  feats?: readonly G['action']['feat'][];
  /** What is played in it. Other actions wait for a later stage. Default: its `feats`. */
  plays?: readonly G['action']['feat'][];
  /** Default: the rules'. */
  order?: Order<G>;
  /** Default: the rules'. */
  planning?: 'free' | 'ahead' | 'simultaneous' | 'onTurn';
  /** Default: the rules'. */
  budget?: number | ((ctx: QueryContext<G>) => number);
}
