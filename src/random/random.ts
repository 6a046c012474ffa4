import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { parseDice, rollDice } from './dice.js';
import type { Generator128 } from './rng.js';
import { show } from './show.js';
import { shuffle } from './shuffle.js';

/**
 * The battle's seeded dice, which rules reach as `ctx.random`. The functions also work detached:
 * `const { roll } = ctx.random`. A call with bad arguments throws and uses up no randomness.
 * @category Randomness
 */
export interface Random {
  /** A number from 0 up to, but not including, 1. */
  float(this: void): number;
  /** A whole number from `min` to `max`, both included. */
  int(this: void, min: number, max: number): number;
  /**
   * The total of a roll such as `'d20'`, `'2d6+3'`, `'1d8+1d6-1'`, `'d%'`, `'4d6kh3'` (keep the
   * highest three) or `'2d20kl1'` (keep the lowest), in any letter case or spacing. A space
   * cannot part two numbers, as in `'2d6 3'`, and a roll holds up to 10,000 dice.
   */
  roll(this: void, notation: string): number;
  /** True with probability `p`, from 0 (never) to 1 (always). */
  chance(this: void, p: number): boolean;
  /** One of `items`, each equally likely. Throws when there are none. */
  pick<T>(this: void, items: readonly T[]): T;
  /** Shuffles `items` in place and returns the same array. */
  shuffle<T>(this: void, items: T[]): T[];
}

/**
 * Builds a `Random` that calls `draw` for each number it needs, and only once the arguments have
 * passed, so the owner can tell that dice were rolled and can swap the generator at any time.
 */
export function makeRandom(draw: () => Generator128): Random {
  const float = () => uniformFloat64(draw());
  const between = (min: number, max: number) => uniformInt(draw(), min, max);
  return {
    float,
    int(min, max) {
      checkRange(min, max);
      return between(min, max);
    },
    roll: (notation) => rollDice(parseDice(notation), (sides) => between(1, sides)),
    chance(p) {
      checkChance(p);
      return float() < p;
    },
    pick<T>(items: readonly T[]) {
      checkPick(items);
      return items[between(0, items.length - 1)] as T;
    },
    shuffle(items) {
      checkArray('shuffle', items);
      if (Object.isFrozen(items)) {
        throw new TypeError('random.shuffle got a frozen array. Shuffle a copy: [...items].');
      }
      return shuffle(items, float);
    },
  };
}

/** Checks the arguments of `int`. */
export function checkRange(min: number, max: number): void {
  const whole = Number.isSafeInteger;
  if (!whole(min) || !whole(max) || !whole(max - min) || min > max) {
    throw new RangeError(
      `random.int(min, max) needs whole numbers with min <= max, less than 2 ** 53 apart, ` +
        `but got ${show(min)} and ${show(max)}.`,
    );
  }
}

/** Checks the argument of `chance`. */
export function checkChance(p: number): void {
  if (typeof p !== 'number' || !(p >= 0 && p <= 1)) {
    throw new RangeError(
      `random.chance needs a probability from 0 to 1, such as 0.75, but got ${show(p)}.`,
    );
  }
}

/** Checks the argument of `pick`. */
export function checkPick(items: readonly unknown[]): void {
  checkArray('pick', items);
  if (items.length === 0) {
    throw new RangeError('random.pick got an empty array. Check its length before picking.');
  }
}

function checkArray(method: string, items: unknown): void {
  if (!Array.isArray(items)) {
    throw new TypeError(`random.${method} needs an array, but got ${show(items)}.`);
  }
}
