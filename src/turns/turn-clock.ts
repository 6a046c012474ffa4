import { show } from '../random/show.js';
import { countDown, needCount, ticksLeft } from './countdown.js';
import { advanceTurn, type TurnOrder } from './turn-order.js';

/**
 * How the turn moves after it is played. Under `'fixed'` it never does: the game moves it.
 * @category Deadlines
 */
export type TurnPolicy = 'rotate' | 'rotateUnlessScored' | 'fixed';

/**
 * What a tick or a played turn did. `'skipped'` is a timeout.
 * @category Deadlines
 */
export type TurnOutcome = 'running' | 'kept' | 'rotated' | 'skipped';

/**
 * A turn order with a deadline in ticks. It is plain data: keep it in your game's state, and it
 * is saved, sent and rolled back with the rest.
 * @category Deadlines
 */
export interface TurnClock<T = number> {
  /** Whose turn it is. */
  order: TurnOrder<T>;
  /** How the last turn ended, for a client that missed it; `'running'` before any has. */
  lastOutcome: TurnOutcome;
  /** Ticks allowed for a turn; 0 for no deadline. */
  ticks: number;
  /** Ticks used in this turn. */
  elapsed: number;
  /** The `order.turns` that `elapsed` belongs to, so that moving the turn yourself restarts it. */
  turn: number;
}

/**
 * Puts a deadline of `ticks` on each turn of `order`. Without `ticks`, turns never time out.
 * @example
 * ```ts
 * import { currentSeat, makeTurnClock, makeTurnOrder, tickTurn } from 'roundkeeper';
 *
 * const clock = makeTurnClock(makeTurnOrder(['north', 'south']), 2);
 * tickTurn(clock, 'rotate');
 * console.log(tickTurn(clock, 'rotate'), currentSeat(clock.order)); // skipped south
 * ```
 * @category Deadlines
 */
export function makeTurnClock<T>(order: TurnOrder<T>, ticks = 0): TurnClock<T> {
  needCount('ticks', ticks, 0);
  return { order, lastOutcome: 'running', ticks, elapsed: 0, turn: order.turns };
}

/**
 * Counts one tick, and returns `'skipped'` on the one that reaches the deadline. The turn then
 * moves on, even from a player who had scored. Under `'fixed'` the seat stays, and the clock stops
 * until a turn is recorded or the game moves the turn.
 * @category Deadlines
 */
export function tickTurn<T>(clock: TurnClock<T>, policy: TurnPolicy): TurnOutcome {
  checkPolicy(policy);
  if (clock.turn !== clock.order.turns) restart(clock);
  if (!ticksRemaining(clock) || !clock.order.seats.length) return 'running';
  if (!countDown(clock, clock.ticks, 1)) return 'running';
  if (policy === 'fixed') clock.elapsed = clock.ticks;
  else {
    advanceTurn(clock.order);
    restart(clock);
  }
  return (clock.lastOutcome = 'skipped');
}

/**
 * Ends a turn that was played, and restarts the countdown. `scored` keeps the turn under
 * `'rotateUnlessScored'`, and matters under no other policy.
 * @category Deadlines
 */
export function recordPlayedTurn<T>(
  clock: TurnClock<T>,
  policy: TurnPolicy,
  scored = false,
): TurnOutcome {
  checkPolicy(policy);
  const kept = policy === 'fixed' || (policy === 'rotateUnlessScored' && scored);
  if (!kept) advanceTurn(clock.order);
  restart(clock);
  return (clock.lastOutcome = kept ? 'kept' : 'rotated');
}

/**
 * Ticks until this turn times out, or `undefined` if there is no deadline.
 * @category Deadlines
 */
export function ticksRemaining<T>(clock: TurnClock<T>): number | undefined {
  if (!clock.ticks) return;
  if (clock.turn !== clock.order.turns) return clock.ticks;
  return clock.elapsed === clock.ticks ? 0 : ticksLeft(clock, clock.ticks);
}

/**
 * Makes the seats 0 to `count - 1`. If the active seat is gone, the last one takes over. That is
 * no turn change: counters, countdown and `lastOutcome` stay.
 * @category Deadlines
 */
export function resizeSeats(clock: TurnClock, count: number): void {
  needCount('count', count, 0);
  const { order } = clock;
  order.seats = Array.from({ length: count }, (_, seat) => seat);
  order.active = Math.max(0, Math.min(order.active, count - 1));
}

function restart<T>(clock: TurnClock<T>): void {
  clock.elapsed = 0;
  clock.turn = clock.order.turns;
}

function checkPolicy(policy: string): void {
  if (['rotate', 'rotateUnlessScored', 'fixed'].includes(policy)) return;
  throw new RangeError(
    `policy must be "rotate", "rotateUnlessScored" or "fixed", but got ${show(policy)}.`,
  );
}
