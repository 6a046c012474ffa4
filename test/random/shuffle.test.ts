import { makeSeededRng, shuffle } from 'roundkeeper';
import { describe, expect, it, onTestFinished, vi } from 'vitest';

const range = (length) => Array.from({ length }, (_, i) => i);

describe('shuffle', () => {
  it('gives the pinned order, in place', () => {
    const items = range(10);
    expect(shuffle(items, makeSeededRng(7))).toBe(items);
    expect(items).toEqual([0, 8, 2, 5, 3, 7, 1, 9, 4, 6]);
  });

  it('makes every order equally likely', () => {
    const rand = makeSeededRng('fair');
    const counts = new Map();
    for (let i = 0; i < 24_000; i++) {
      const order = shuffle(range(4), rand).join();
      counts.set(order, (counts.get(order) ?? 0) + 1);
    }
    expect(counts.size).toBe(24);
    for (const count of counts.values()) expect(Math.abs(count - 1000)).toBeLessThan(130);
  });

  it('uses Math.random by default', () => {
    const random = vi.spyOn(Math, 'random').mockReturnValue(0);
    onTestFinished(() => random.mockRestore());
    expect(shuffle([1, 2, 3])).toEqual([2, 3, 1]);
  });

  it('draws nothing for fewer than two items', () => {
    const rand = vi.fn();
    expect([shuffle([], rand), shuffle(['a'], rand)]).toEqual([[], ['a']]);
    expect(rand).not.toHaveBeenCalled();
  });

  it('keeps every one of a million items', () => {
    const items = shuffle(range(1e6), makeSeededRng(1));
    expect(items).toHaveLength(1e6);
    expect(
      Int32Array.from(items)
        .sort()
        .every((item, i) => item === i),
    ).toBe(true);
  });

  it.each([1, -0.1, NaN, undefined])('loses no item when rand gives %s', (chance) => {
    const items = [1, 2, 3];
    expect(() => shuffle(items, () => chance)).toThrow(`below 1, but got ${chance}`);
    expect(items).toEqual([1, 2, 3]);
  });

  it('points to makeSeededRng when given a bare seed', () => {
    expect(() => shuffle([1, 2], 7)).toThrow('makeSeededRng(seed)');
  });
});
