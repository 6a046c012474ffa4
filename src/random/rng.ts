import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import { show } from './show.js';

/**
 * A source of numbers from 0 up to, but not including, 1, as `Math.random` is.
 * @category Randomness
 */
export type RandomFn = () => number;

/** A xoroshiro128+ generator. It is spelt out so that no user's compiler loads pure-rand's types. */
export interface Generator128 {
  /** Draws a signed 32-bit integer, which changes the generator. */
  next(): number;
  /** An independent generator at the same place. */
  clone(): Generator128;
  /** Four integers, for `restoreGenerator`. */
  getState(): readonly number[];
}

/**
 * Makes a repeatable stand-in for `Math.random`. It is not fit for cryptography.
 *
 * @param seed - A finite number or any text. `7` and `'7'` are the same seed; seeds that differ,
 * however slightly, give unrelated numbers.
 * @example
 * ```ts
 * import { makeSeededRng } from 'roundkeeper';
 *
 * const rand = makeSeededRng('level 1');
 * console.log(rand()); // the same on every run
 * ```
 * @category Randomness
 */
export function makeSeededRng(seed: number | string): RandomFn {
  const generator = seedGenerator(seed);
  return () => uniformFloat64(generator);
}

/** Starts a generator from a seed. */
export function seedGenerator(seed: number | string): Generator128 {
  if (typeof seed !== 'string' && !Number.isFinite(seed)) {
    throw new TypeError(`A seed must be a finite number or a string, but got ${show(seed)}.`);
  }
  return xoroshiro128plusFromState(hash128(String(seed)));
}

/** A state of all zeros would yield zero for ever. */
export function isGeneratorState(state: unknown): boolean {
  const words: unknown[] = Array.isArray(state) ? Array.from(state) : [];
  const isWord = (word: unknown) => typeof word === 'number' && (word | 0) === word;
  return words.length === 4 && words.every(isWord) && words.some(Boolean);
}

/** Resumes a generator from the result of its `getState()`. */
export function restoreGenerator(state: readonly number[]): Generator128 {
  if (!isGeneratorState(state)) {
    throw new TypeError(
      'The saved random state is damaged: it must be four 32-bit integers, not all zero.',
    );
  }
  return xoroshiro128plusFromState(state);
}

/**
 * Spreads text over 128 bits by stirring in each code unit with ChaCha's quarter round. pure-rand's
 * own seeding keeps 32 bits and starts neighbouring seeds on neighbouring numbers.
 * Seeds and recordings depend on every constant here.
 */
function hash128(text: string): number[] {
  let a = 0x61707865;
  let b = 0x3320646e;
  let c = 0x79622d32;
  let d = 0x6b206574;
  for (let i = 0; i <= text.length; i++) {
    a ^= i < text.length ? text.charCodeAt(i) : text.length;
    for (let round = 0; round < 4; round++) {
      a = (a + b) | 0;
      d = rotate(d ^ a, 16);
      c = (c + d) | 0;
      b = rotate(b ^ c, 12);
      a = (a + b) | 0;
      d = rotate(d ^ a, 8);
      c = (c + d) | 0;
      b = rotate(b ^ c, 7);
    }
  }
  return [a, b, c, d || 1]; // never all zeros
}

function rotate(word: number, bits: number): number {
  return (word << bits) | (word >>> (32 - bits));
}
