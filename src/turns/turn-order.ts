/**
 * Whose turn it is around a table. Plain data: save it, diff it or send it as JSON.
 * @category Turn order
 */
export interface TurnOrder<T> {
  /** The seats in play order. They should be distinct; look-ups take the first `===` match. */
  seats: T[];
  /** The index in `seats` of the seat that holds the turn; 0 when there are none. */
  active: number;
  /** Which way the turn travels: `1` towards the end of `seats`, `-1` towards the start. */
  direction: 1 | -1;
  /** How many turns have been completed. */
  turns: number;
  /** How many times the turn has gone past one end of `seats` and round to the other. */
  rounds: number;
}

/**
 * Starts a turn order over a copy of `seats`, with the seat at index `first` to play.
 *
 * @throws RangeError if there are seats and `first` is not the index of one.
 * @example
 * ```ts
 * import { advanceTurn, currentSeat, makeTurnOrder } from 'roundkeeper';
 *
 * const order = makeTurnOrder(['north', 'east', 'south']);
 * advanceTurn(order);
 * console.log(currentSeat(order)); // east
 * ```
 * @category Turn order
 */
export function makeTurnOrder<T>(seats: readonly T[], first = 0): TurnOrder<T> {
  const count = seats.length;
  if (count && !(Number.isInteger(first) && first >= 0 && first < count)) {
    throw new RangeError(`first must be a seat index from 0 to ${count - 1}, but got ${first}.`);
  }
  return { seats: [...seats], active: count ? first : 0, direction: 1, turns: 0, rounds: 0 };
}

/**
 * The seat that holds the turn, or `undefined` when there are no seats.
 * @category Turn order
 */
export function currentSeat<T>(order: TurnOrder<T>): T | undefined {
  return order.seats[order.active];
}

/**
 * The seat that plays next in the present direction, or `undefined` when there are no seats.
 * @category Turn order
 */
export function nextSeat<T>(order: TurnOrder<T>): T | undefined {
  const { seats, active, direction } = order;
  return seats[(active + direction + seats.length) % seats.length];
}

/**
 * Ends the turn and gives it to the next seat, passing over `skip` seats. This counts one turn, and
 * a round for each time it wraps round the end of the seats. With no seats it does nothing.
 *
 * @returns Whether it wrapped at least once.
 * @throws RangeError if `skip` is not a whole number, 0 or more.
 * @example
 * ```ts
 * import { advanceTurn, currentSeat, makeTurnOrder } from 'roundkeeper';
 *
 * const order = makeTurnOrder(['north', 'east', 'south']);
 * advanceTurn(order, 1); // east misses a turn
 * console.log(currentSeat(order), advanceTurn(order)); // south true
 * ```
 * @category Turn order
 */
export function advanceTurn<T>(order: TurnOrder<T>, skip = 0): boolean {
  const count = order.seats.length;
  if (!count) return false;
  if (!Number.isSafeInteger(skip) || skip < 0) {
    throw new RangeError(`skip must be a whole number, 0 or more, but got ${skip}.`);
  }
  // Counting places in the direction of play makes both directions the same sum.
  const along = (index: number) => (order.direction > 0 ? index : count - 1 - index);
  const place = along(order.active) + 1 + skip;
  order.active = along(place % count);
  order.turns++;
  order.rounds += Math.floor(place / count);
  return place >= count;
}

/**
 * Gives the turn to `seat`, wherever it sits. This counts a turn, but never a round.
 *
 * @throws RangeError, changing nothing, if `seat` is not in the order.
 * @category Turn order
 */
export function passTurnTo<T>(order: TurnOrder<T>, seat: T): void {
  const index = order.seats.indexOf(seat);
  if (index < 0) {
    const name = typeof seat === 'string' ? JSON.stringify(seat) : String(seat);
    throw new RangeError(`Seat ${name} is not in the turn order. Add it with addSeat first.`);
  }
  order.active = index;
  order.turns++;
}

/**
 * Turns the direction of play round. The active seat keeps the turn.
 * @category Turn order
 */
export function reverseTurns<T>(order: TurnOrder<T>): void {
  order.direction = order.direction > 0 ? -1 : 1;
}

/**
 * Adds `seat` at the end, or at `index`, which is clamped to the list. Whose turn it is and the
 * counters stay as they are.
 * @category Turn order
 */
export function addSeat<T>(order: TurnOrder<T>, seat: T, index = order.seats.length): void {
  const place = Math.max(0, Math.trunc(index) || 0);
  if (order.seats.length && place <= order.active) order.active++;
  order.seats.splice(place, 0, seat);
}

/**
 * Removes `seat`. If it held the turn, the seat that was due next takes it. The counters stay as
 * they are.
 *
 * @returns `false` if the seat was not in the order.
 * @category Turn order
 */
export function removeSeat<T>(order: TurnOrder<T>, seat: T): boolean {
  const { seats } = order;
  const index = seats.indexOf(seat);
  if (index < 0) return false;
  seats.splice(index, 1);
  // Going forwards, the heir to a removed active seat has just slid into its place.
  if (index < order.active || (index === order.active && order.direction < 0)) order.active--;
  order.active = seats.length && (order.active + seats.length) % seats.length;
  return true;
}
