import type { ScoreContext } from './context.js';
import type { GameTypes } from './game.js';

/**
 * Decides who acts when. Get one from `byInitiative`, `bySides`, `byCharge`, `byLineup` or `byBeats`.
 * @category Order
 */
export interface Order<G extends GameTypes = GameTypes> {
  /** The function that made it. */
  readonly name: string;
  /** For the compiler only: ties the order to one game. */
  readonly __game?: (ctx: ScoreContext<G>) => void;
}
