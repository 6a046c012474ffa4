export { moveAll, moveItem, moveTop, type MoveAllOptions } from './piles/moves.js';
export type { Random } from './random/random.js';
export { makeSeededRng, type RandomFn } from './random/rng.js';
export { shuffle } from './random/shuffle.js';
export {
  addSeat,
  advanceTurn,
  currentSeat,
  makeTurnOrder,
  nextSeat,
  passTurnTo,
  removeSeat,
  reverseTurns,
  type TurnOrder,
} from './turns/turn-order.js';
