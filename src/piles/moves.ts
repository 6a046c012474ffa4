// A pile is an array: index 0 is the bottom, the last index the top. Each move adds to `to` before
// it takes from `from`, so a missing or frozen destination loses nothing.

/**
 * Options for {@link moveAll}.
 * @category Piles
 */
export interface MoveAllOptions {
  /** Turn the pile over on the way, so that its top item lands first. */
  reverse?: boolean;
}

/**
 * Moves the top `count` items of `from` onto `to`, keeping their order. A short pile gives what it
 * has; a fractional count is truncated and a negative one moves nothing. Moving onto the same pile
 * leaves it as it is.
 *
 * @returns The moved items, bottom first.
 * @example
 * ```ts
 * import { moveTop } from 'roundkeeper';
 *
 * const deck = ['jab', 'block', 'dash'];
 * const hand: string[] = [];
 * moveTop(deck, hand, 2);
 * console.log(deck, hand); // [ 'jab' ] [ 'block', 'dash' ]
 * ```
 * @category Piles
 */
export function moveTop<T>(from: T[], to: T[], count = 1): T[] {
  const moved = count >= 1 ? from.slice(-count) : [];
  return transfer(from, to, moved);
}

/**
 * Empties `from` onto the top of `to`. Moving onto the same pile leaves it as it is, or with
 * `reverse` turns it over.
 *
 * @returns The moved items, in the order they were added.
 * @category Piles
 */
export function moveAll<T>(from: T[], to: T[], options?: MoveAllOptions): T[] {
  const moved = from.slice();
  if (options?.reverse) moved.reverse();
  return transfer(from, to, moved);
}

/**
 * Moves the first item of `from` that is `=== item` to the top of `to`, or to `index`, which is
 * clamped to the pile. Within one pile, `index` counts places once the item has been taken out.
 *
 * @returns `false`, with both piles unchanged, if `item` is not in `from`.
 * @category Piles
 */
export function moveItem<T>(from: T[], to: T[], item: T, index = to.length): boolean {
  const found = from.indexOf(item);
  if (found < 0) return false;
  if (from === to) from.splice(found, 1);
  to.splice(Math.max(0, index), 0, item);
  if (from !== to) from.splice(found, 1);
  return true;
}

/** Replaces the top `moved.length` items of `from` by putting `moved` on top of `to`. */
function transfer<T>(from: T[], to: T[], moved: T[]): T[] {
  const left = from.length - moved.length;
  if (from === to) from.length = left;
  // Spreading into push() overflows the stack on a large pile.
  for (const item of moved) to.push(item);
  if (from !== to) from.length = left;
  return moved;
}
