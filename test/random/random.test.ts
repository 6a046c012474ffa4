import { makeSeededRng } from 'roundkeeper';
import { describe, expect, it, vi } from 'vitest';
import { makeRandom } from '../../src/random/random.js';
import { seedGenerator } from '../../src/random/rng.js';

function setUp() {
  const generator = seedGenerator(7);
  const draw = vi.fn(() => generator);
  return { draw, random: makeRandom(draw) };
}

describe('Random', () => {
  // If these change, saved games carry on with different dice.
  it('gives the pinned results, with its functions detached', () => {
    const { float, int, roll, pick, shuffle } = setUp().random;
    expect(float()).toBe(0.6000590475520744);
    expect([int(1, 100), int(0, 2 ** 40)]).toEqual([21, 554505209917]);
    expect(['d20', '2d6+3', '4d6kh3', 'd%'].map(roll)).toEqual([20, 9, 10, 52]);
    expect(pick([...'abcde'])).toBe('a');
    expect(shuffle([...'abcde'])).toEqual([...'beacd']);
  });

  it.each([
    ['int', [-2, 1], [-2, -1, 0, 1]],
    ['int', [3, 3], [3]],
    ['roll', ['d4+1'], [2, 3, 4, 5]],
    ['chance', [0.5], [true, false]],
    ['chance', [0], [false]],
    ['chance', [1], [true]],
    ['pick', [Object.freeze([0, '', undefined])], [0, '', undefined]],
  ])('%s(%j) gives each outcome equally often, and no other', (method, args, outcomes) => {
    const { random } = setUp();
    const results = Array.from({ length: outcomes.length * 1000 }, () => random[method](...args));
    expect(new Set(results)).toEqual(new Set(outcomes));
    for (const outcome of outcomes) {
      const count = results.filter((result) => result === outcome).length;
      expect(Math.abs(count - 1000)).toBeLessThan(120);
    }
  });

  it('gives chance(p) its probability', () => {
    const { chance } = setUp().random;
    const hits = Array.from({ length: 10_000 }, () => chance(0.15)).filter(Boolean).length;
    expect(Math.abs(hits - 1500)).toBeLessThan(120);
  });

  it('shuffles in place', () => {
    const items = [1, 2, 3];
    expect(setUp().random.shuffle(items)).toBe(items);
  });

  it('follows a swapped generator', () => {
    let generator = seedGenerator(1);
    const { float } = makeRandom(() => generator);
    float();
    generator = seedGenerator(2);
    expect(float()).toBe(makeSeededRng(2)());
  });

  it('does not draw when no chance is involved', () => {
    const { random, draw } = setUp();
    expect([random.roll('5'), random.shuffle(['a'])]).toEqual([5, ['a']]);
    expect(draw).not.toHaveBeenCalled();
  });

  it.each([
    ['int', [2, 1], 'but got 2 and 1'],
    ['int', [0.5, 1.5], 'but got 0.5 and 1.5'],
    ['int', [6], 'but got 6 and undefined'],
    ['int', ['1', 6], 'but got "1" and 6'],
    ['int', [0, Infinity], 'but got 0 and Infinity'],
    ['int', [-(2 ** 52), 2 ** 52], 'less than 2 ** 53 apart'],
    ['roll', ['2d6+oops'], '"2d6+oops"'],
    ['roll', ['2d6+d0'], '"2d6+d0"'],
    ['chance', [75], 'from 0 to 1, such as 0.75, but got 75'],
    ['chance', [NaN], 'but got NaN'],
    ['chance', ['0.5'], 'but got "0.5"'],
    ['pick', [[]], 'empty array'],
    ['pick', [new Set([1])], 'needs an array'],
    ['shuffle', ['abc'], 'needs an array'],
    ['shuffle', [Object.freeze([1, 2])], 'Shuffle a copy'],
  ])('%s(%j) throws before it draws', (method, args, message) => {
    const { random, draw } = setUp();
    expect(() => random[method](...args)).toThrow(message);
    expect(draw).not.toHaveBeenCalled();
  });
});
