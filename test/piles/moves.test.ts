import { moveAll, moveItem, moveTop } from 'roundkeeper';
import { describe, expect, it } from 'vitest';

const spell = (...piles) => piles.map((pile) => pile.join(''));

describe('moveTop', () => {
  it.each([
    [undefined, 'ab', 'c'],
    [2, 'a', 'bc'],
    [3, '', 'abc'],
    [4, '', 'abc'],
    [Infinity, '', 'abc'],
    [2.9, 'a', 'bc'],
    [0.9, 'abc', ''],
    [0, 'abc', ''],
    [-1, 'abc', ''],
    [NaN, 'abc', ''],
  ])('with count %s leaves %j and moves %j', (count, left, moved) => {
    const [from, to] = [[...'abc'], ['x']];
    expect(spell(moveTop(from, to, count), from, to)).toEqual([moved, left, `x${moved}`]);
  });

  it('leaves a pile unchanged when moving onto itself', () => {
    const pile = [...'abc'];
    expect(spell(moveTop(pile, pile, 2), pile)).toEqual(['bc', 'abc']);
  });
});

describe('moveAll', () => {
  const cases = [
    [undefined, 'abc'],
    [{}, 'abc'],
    [{ reverse: false }, 'abc'],
    [{ reverse: true }, 'cba'],
  ];

  it.each(cases)('with %j adds and returns %j', (options, moved) => {
    const [from, to] = [[...'abc'], ['x']];
    expect(spell(moveAll(from, to, options), from, to)).toEqual([moved, '', `x${moved}`]);
  });

  it.each(cases)('onto itself with %j leaves %j', (options, result) => {
    const pile = [...'abc'];
    const moved = moveAll(pile, pile, options);
    expect(spell(moved, pile)).toEqual([result, result]);
    expect(moved).not.toBe(pile);
  });
});

describe('moveItem', () => {
  it.each([
    [undefined, 'xyb'],
    [0, 'bxy'],
    [1, 'xby'],
    [1.9, 'xby'],
    [-1, 'bxy'],
    [99, 'xyb'],
  ])('to index %s gives %j', (index, result) => {
    const [from, to] = [[...'abc'], [...'xy']];
    expect(moveItem(from, to, 'b', index)).toBe(true);
    expect(spell(from, to)).toEqual(['ac', result]);
  });

  it.each([
    ['a', undefined, 'bcda'],
    ['a', 2, 'bcad'],
    ['d', 1, 'adbc'],
    ['b', 1, 'abcd'],
    ['c', -1, 'cabd'],
    ['b', 99, 'acdb'],
  ])('reorders %s to %s, counting after the removal', (item, index, result) => {
    const pile = [...'abcd'];
    expect(moveItem(pile, pile, item, index)).toBe(true);
    expect(pile.join('')).toBe(result);
  });

  it('moves only the first match, even a falsy one', () => {
    const [from, to] = [[0, 1, 0], []];
    moveItem(from, to, 0);
    expect(spell(from, to)).toEqual(['10', '0']);
  });

  it.each([{ id: 1 }, '1', NaN, undefined])('finds nothing === %s and changes nothing', (item) => {
    const [from, to] = [[{ id: 1 }, 1, NaN], ['x']];
    expect(moveItem(from, to, item)).toBe(false);
    expect([from, to]).toEqual([[{ id: 1 }, 1, NaN], ['x']]);
  });
});

describe('every move', () => {
  it('takes nothing from an empty pile', () => {
    const to = ['x'];
    expect([moveTop([], to), moveAll([], to), moveItem([], to, 'x')]).toEqual([[], [], false]);
    expect(to).toEqual(['x']);
  });

  it.each([[undefined], [Object.freeze([])]])('loses nothing to the destination %j', (to) => {
    const from = [...'abc'];
    expect(() => moveTop(from, to)).toThrow(TypeError);
    expect(() => moveAll(from, to)).toThrow(TypeError);
    expect(() => moveItem(from, to, 'a', 0)).toThrow(TypeError);
    expect(from).toEqual([...'abc']);
  });

  it('handles a million items', () => {
    const [a, b] = [Array.from({ length: 1e6 }, (_, i) => i), []];
    expect(moveTop(a, b, 1e6).length).toBe(1e6);
    moveAll(b, a, { reverse: true });
    expect([a[0], b.length]).toEqual([999_999, 0]);
    moveAll(a, a, { reverse: true });
    moveTop(a, a, 1e6);
    moveItem(a, b, 0);
    moveAll(a, b);
    expect([a.length, b.length, b.every((item, i) => item === i)]).toEqual([0, 1e6, true]);
  });
});
