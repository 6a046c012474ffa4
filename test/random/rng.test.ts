import { makeSeededRng } from 'roundkeeper';
import { describe, expect, it } from 'vitest';
import { restoreGenerator, seedGenerator } from '../../src/random/rng.js';

const stream = (seed, length = 3) => Array.from({ length }, makeSeededRng(seed));

describe('makeSeededRng', () => {
  // If these change, every stored seed and recording plays a different game.
  it.each([
    [7, [0.6000590475520744, 0.4689198832932373, 0.7715158073595848]],
    [0, [0.6867445374156013, 0.9592076185903545, 0.26948805273240695]],
    ['', [0.40006026394938143, 0.002201438520006538, 0.5220624108899694]],
    ['dragon 🐉', [0.8913475507489447, 0.8891857302445219, 0.6302755465828059]],
  ])('gives the pinned numbers for %j', (seed, numbers) => {
    expect(stream(seed)).toEqual(numbers);
  });

  it.each([7, -3, 0.5, -0])('treats %d and its spelling as one seed', (seed) => {
    expect(stream(seed)).toEqual(stream(`${seed}`));
  });

  it('tells apart fractional, huge and nearly equal seeds', () => {
    const numbers = [0, 1, -1, 1.5, 1 + 2 ** -52, 2 ** 32, 2 ** 32 + 1, 2 ** 53, 1e300, 5e-324];
    const seeds = [...numbers, '', '\0', '\0\0', 'ab', 'ba', 'Ab', '01'];
    expect(new Set(seeds.flatMap((seed) => stream(seed))).size).toBe(seeds.length * 3);
  });

  it('spreads the first numbers of neighbouring seeds evenly and independently', () => {
    const pairs = Array(16).fill(0);
    const quarter = (seed) => Math.floor(makeSeededRng(seed)() * 4);
    for (let seed = 0; seed < 16_000; seed++) pairs[quarter(seed) * 4 + quarter(seed + 1)]++;
    expect(pairs).toHaveLength(16);
    for (const count of pairs) expect(Math.abs(count - 1000)).toBeLessThan(130);
  });

  it('flips each of the 128 state bits for about half of all neighbouring seeds', () => {
    const flips = Array(128).fill(0);
    for (let seed = 0; seed < 2000; seed++) {
      const [a, b] = [seed, seed + 1].map((each) => seedGenerator(each).getState());
      for (let bit = 0; bit < 128; bit++) flips[bit] += ((a[bit >> 5] ^ b[bit >> 5]) >>> bit) & 1;
    }
    for (const count of flips) expect(Math.abs(count - 1000)).toBeLessThan(100);
  });

  it('stays from 0 to below 1', () => {
    expect(stream(1, 10_000).filter((number) => !(number >= 0 && number < 1))).toEqual([]);
  });

  it('shares nothing between two sources', () => {
    const [a, b] = [makeSeededRng(7), makeSeededRng(7)];
    expect([a(), a()]).toEqual([b(), b()]);
  });

  it.each([[NaN], [Infinity], [undefined], [null], [true], [7n], [{}], [[7]], [Symbol()]])(
    'refuses the seed %s',
    (seed) => expect(() => makeSeededRng(seed)).toThrow(/finite number or a string, but got/),
  );
});

describe('restoreGenerator', () => {
  it('carries on from a state that went through JSON', () => {
    const generator = seedGenerator(7);
    expect(generator.getState()).toEqual([-726663859, -1567865157, -416803790, 937045798]);
    for (let i = 0; i < 50; i++) {
      const restored = restoreGenerator(JSON.parse(JSON.stringify(generator.getState())));
      expect([restored.next(), restored.next()]).toEqual([generator.next(), generator.next()]);
    }
  });

  it.each([[[1, 2, 3]], [[0, 0, 0, 0]], [[1, 2, 3, 0.5]], [[1, 2, 3, '4']], ['1234'], [null]])(
    'refuses the state %j',
    (state) => expect(() => restoreGenerator(state)).toThrow(/random state is damaged/),
  );
});
