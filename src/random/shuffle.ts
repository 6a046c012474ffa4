import type { RandomFn } from './rng.js';

/**
 * Shuffles an array in place, every order being equally likely, and returns it.
 *
 * @param items - The array to shuffle.
 * @param rand - Where chance comes from; `Math.random` by default.
 * @example
 * ```ts
 * import { makeSeededRng, shuffle } from 'roundkeeper';
 *
 * const deck = shuffle(['ace', 'king', 'queen'], makeSeededRng(7));
 * console.log(deck); // the same order on every run
 * ```
 * @category Randomness
 */
export function shuffle<T>(items: T[], rand: RandomFn = Math.random): T[] {
  if (typeof rand !== 'function') {
    throw new TypeError('shuffle needs a function for rand. For a seed, pass makeSeededRng(seed).');
  }
  for (let last = items.length - 1; last > 0; last--) {
    const chance = rand();
    // Swapping with a place outside the array would lose an item.
    if (!(chance >= 0 && chance < 1)) {
      throw new RangeError(`shuffle needs rand() to be at least 0 and below 1, but got ${chance}.`);
    }
    const other = Math.floor(chance * (last + 1));
    const item = items[last] as T;
    items[last] = items[other] as T;
    items[other] = item;
  }
  return items;
}
