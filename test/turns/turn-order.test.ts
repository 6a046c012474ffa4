import fc from 'fast-check';
import {
  addSeat,
  advanceTurn,
  currentSeat,
  makeTurnOrder,
  nextSeat,
  passTurnTo,
  removeSeat,
  reverseTurns,
} from 'roundkeeper';
import { describe, expect, it } from 'vitest';

const table = (seats, first = 0, direction = 1) => ({
  ...makeTurnOrder([...seats], first),
  direction,
});

describe('makeTurnOrder', () => {
  it('makes plain data over a copy of the seats', () => {
    const seats = ['a', 'b'];
    const order = makeTurnOrder(seats);
    expect(order).toStrictEqual({ seats, active: 0, direction: 1, turns: 0, rounds: 0 });
    expect(order.seats).not.toBe(seats);
  });

  it('starts at the index given', () => {
    expect(currentSeat(makeTurnOrder([2, 1, 0], 2))).toBe(0);
  });

  it.each([-1, 2, 0.5, NaN, Infinity, '1', null])('refuses %s as first', (first) => {
    expect(() => makeTurnOrder(['a', 'b'], first)).toThrow(`from 0 to 1, but got ${first}`);
  });

  it('ignores first when there are no seats', () => {
    expect(makeTurnOrder([], 3)).toEqual(makeTurnOrder([]));
  });
});

describe('currentSeat and nextSeat', () => {
  it.each([
    ['abc', 0, 1, 'a', 'b'],
    ['abc', 2, 1, 'c', 'a'],
    ['abc', 0, -1, 'a', 'c'],
    ['abc', 2, -1, 'c', 'b'],
    ['a', 0, -1, 'a', 'a'],
    ['', 0, 1, undefined, undefined],
  ])('read %j at %i going %i', (seats, first, direction, current, next) => {
    const order = Object.freeze(table(seats, first, direction));
    expect([currentSeat(order), nextSeat(order)]).toEqual([current, next]);
  });
});

describe('advanceTurn', () => {
  it.each([
    ['abc', 0, 1, undefined, 'b', 0],
    ['abc', 2, 1, undefined, 'a', 1],
    ['abc', 1, -1, undefined, 'a', 0],
    ['abc', 0, -1, undefined, 'c', 1],
    ['abc', 1, 1, 1, 'a', 1],
    ['abc', 0, 1, 9, 'b', 3],
    ['abc', 0, -1, 9, 'c', 4],
    ['abc', 0, 1, 3e12, 'b', 1e12],
    ['a', 0, 1, undefined, 'a', 1],
    ['a', 0, -1, 2, 'a', 3],
  ])('in %j from %i going %i, skipping %s', (seats, first, direction, skip, seat, rounds) => {
    const order = table(seats, first, direction);
    expect(advanceTurn(order, skip)).toBe(rounds > 0);
    expect([currentSeat(order), order.turns, order.rounds]).toEqual([seat, 1, rounds]);
  });

  it('does nothing with no seats', () => {
    const order = table('');
    expect(advanceTurn(order, 2)).toBe(false);
    expect(order).toEqual(table(''));
  });

  it.each([-1, 0.5, NaN, Infinity, '1'])('refuses to skip %s and changes nothing', (skip) => {
    const order = table('abc');
    expect(() => advanceTurn(order, skip)).toThrow(`0 or more, but got ${skip}`);
    expect(order).toEqual(table('abc'));
  });

  it('lands where single steps would, and counts one turn', () => {
    const property = (first, direction, skip) => {
      const [leap, walk] = [table('abcde', first, direction), table('abcde', first, direction)];
      advanceTurn(leap, skip);
      for (let i = 0; i <= skip; i++) advanceTurn(walk);
      expect(leap).toEqual({ ...walk, turns: 1 });
    };
    fc.assert(fc.property(fc.nat(4), fc.constantFrom(1, -1), fc.nat(30), property), { seed: 1 });
  });
});

describe('passTurnTo', () => {
  it.each(['a', 'b', 'c'])('to %s counts a turn and no round', (seat) => {
    const order = table('abc', 1);
    passTurnTo(order, seat);
    expect([currentSeat(order), order.turns, order.rounds]).toEqual([seat, 1, 0]);
  });

  it('names an absent seat and changes nothing', () => {
    const order = table([1, 2]);
    expect(() => passTurnTo(order, '2')).toThrow('Seat "2" is not in the turn order');
    expect(() => passTurnTo(order, 3)).toThrow('Seat 3 is not in the turn order');
    expect(order).toEqual(table([1, 2]));
  });

  it('takes the first match', () => {
    const order = table('aba', 1);
    passTurnTo(order, 'a');
    expect(order.active).toBe(0);
  });
});

describe('reverseTurns', () => {
  it('flips the direction and nothing else', () => {
    const order = table('abc', 1);
    reverseTurns(order);
    expect(order).toEqual(table('abc', 1, -1));
    reverseTurns(order);
    expect(order).toEqual(table('abc', 1, 1));
  });
});

describe('addSeat', () => {
  it.each([
    [undefined, 'abcx'],
    [0, 'xabc'],
    [1, 'axbc'],
    [1.9, 'axbc'],
    [2, 'abxc'],
    [-1, 'xabc'],
    [NaN, 'xabc'],
    [Infinity, 'abcx'],
  ])('at %s gives %s and leaves the turn alone', (index, seats) => {
    for (const direction of [1, -1]) {
      const order = table('abc', 1, direction);
      addSeat(order, 'x', index);
      expect(order).toEqual(table(seats, seats.indexOf('b'), direction));
    }
  });

  it('gives the turn to the first seat at an empty table', () => {
    const order = table('');
    addSeat(order, 'x');
    expect(order).toEqual(table('x'));
  });
});

describe('removeSeat', () => {
  it('leaves the turn with its holder, or gives it to the seat due next', () => {
    for (const direction of [1, -1]) {
      for (const first of [0, 1, 2, 3]) {
        for (const seat of 'abcd') {
          const order = table('abcd', first, direction);
          const holder = seat === currentSeat(order) ? nextSeat(order) : currentSeat(order);
          const left = 'abcd'.replace(seat, '');
          expect(removeSeat(order, seat)).toBe(true);
          expect(order).toEqual(table(left, left.indexOf(holder), direction));
        }
      }
    }
  });

  it.each([1, -1])('empties the table going %i', (direction) => {
    const order = table('a', 0, direction);
    removeSeat(order, 'a');
    expect(order).toEqual(table('', 0, direction));
  });

  it('returns false for an absent seat, matching by ===', () => {
    const order = table([{ id: 1 }, NaN]);
    expect([removeSeat(order, { id: 1 }), removeSeat(order, NaN)]).toEqual([false, false]);
    expect(order).toEqual(table([{ id: 1 }, NaN]));
  });

  it('takes only the first match', () => {
    const order = table('aba', 2);
    removeSeat(order, 'a');
    expect(order).toEqual(table('ba', 1));
  });
});

it('carries on after a trip through JSON, keeping its counters as seats change', () => {
  const before = table('abc');
  advanceTurn(before);
  advanceTurn(before, 1);
  reverseTurns(before);
  const order = JSON.parse(JSON.stringify(before));
  passTurnTo(order, 'c');
  removeSeat(order, 'b');
  addSeat(order, 'd');
  expect(order).toEqual({ seats: [...'acd'], active: 1, direction: -1, turns: 3, rounds: 1 });
});
