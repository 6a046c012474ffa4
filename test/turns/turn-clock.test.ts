import {
  currentSeat,
  makeTurnClock,
  makeTurnOrder,
  passTurnTo,
  recordPlayedTurn,
  resizeSeats,
  ticksRemaining,
  tickTurn,
} from 'roundkeeper';
import { expect, test } from 'vitest';

const clockOf = (ticks, first = 0) => makeTurnClock(makeTurnOrder([0, 1, 2], first), ticks);
const ticks = (clock, count, policy = 'rotate') =>
  Array.from({ length: count }, () => tickTurn(clock, policy));

test('a turn is skipped on the very tick of its deadline', () => {
  const clock = clockOf(3);
  expect([ticks(clock, 2), ticksRemaining(clock)]).toEqual([['running', 'running'], 1]);
  expect([tickTurn(clock, 'rotate'), currentSeat(clock.order), ticksRemaining(clock)]).toEqual([
    'skipped',
    1,
    3,
  ]);
});

test('a client that joins later can see the skip in the state', () => {
  const clock = clockOf(3);
  ticks(clock, 4);
  expect(JSON.parse(JSON.stringify(clock)).lastOutcome).toBe('skipped');
  recordPlayedTurn(clock, 'rotate');
  expect(clock.lastOutcome).toBe('rotated');
});

test.each([
  ['rotate', false, 'rotated', 1],
  ['rotate', true, 'rotated', 1],
  ['rotateUnlessScored', false, 'rotated', 1],
  ['rotateUnlessScored', true, 'kept', 0],
  ['fixed', false, 'kept', 0],
  ['fixed', true, 'kept', 0],
])('a played turn under %s, scored %s, is %s', (policy, scored, outcome, seat) => {
  const clock = clockOf(3);
  ticks(clock, 2);
  expect(recordPlayedTurn(clock, policy, scored)).toBe(outcome);
  expect([currentSeat(clock.order), ticksRemaining(clock), clock.lastOutcome]).toEqual([
    seat,
    3,
    outcome,
  ]);
});

test('a player who scores and walks away does not keep the turn', () => {
  const clock = clockOf(1);
  recordPlayedTurn(clock, 'rotateUnlessScored', true);
  expect([tickTurn(clock, 'rotateUnlessScored'), currentSeat(clock.order)]).toEqual(['skipped', 1]);
});

test.each([(clock) => passTurnTo(clock.order, 2), (clock) => recordPlayedTurn(clock, 'fixed')])(
  'under fixed, a timeout reports once and stops until the game moves on (%#)',
  (moveOn) => {
    const clock = clockOf(2);
    expect(ticks(clock, 6, 'fixed').join(' ')).toBe(
      'running skipped running running running running',
    );
    expect([currentSeat(clock.order), ticksRemaining(clock), clock.lastOutcome]).toEqual([
      0,
      0,
      'skipped',
    ]);
    moveOn(clock);
    expect([ticksRemaining(clock), ticks(clock, 2, 'fixed')]).toEqual([2, ['running', 'skipped']]);
  },
);

test('without ticks there is no deadline', () => {
  const clock = clockOf(undefined);
  expect([ticksRemaining(clock), [...new Set(ticks(clock, 100))]]).toEqual([
    undefined,
    ['running'],
  ]);
});

test('resizing clamps and is no turn change', () => {
  const clock = clockOf(5, 2);
  ticks(clock, 2);
  resizeSeats(clock, 2);
  expect([clock.order, ticksRemaining(clock)]).toEqual([makeTurnOrder([0, 1], 1), 3]);
  resizeSeats(clock, 4);
  expect(clock.order).toEqual(makeTurnOrder([0, 1, 2, 3], 1));
  resizeSeats(clock, 0);
  expect(ticks(clock, 9)).not.toContain('skipped');
});

test('a copy restored across a turn change rolls back whole', () => {
  const clock = clockOf(3);
  ticks(clock, 2);
  const copy = JSON.parse(JSON.stringify(clock));
  const outcomes = ticks(clock, 5);
  expect([currentSeat(copy.order), ticksRemaining(copy)]).toEqual([0, 1]);
  expect(ticks(copy, 5)).toEqual(outcomes);
  expect(copy).toEqual(clock);
});

test.each([-1, 1.5, NaN, '3'])('a count of %s is refused', (count) => {
  expect(() => clockOf(count)).toThrow(/ticks must be a whole number/);
  expect(() => resizeSeats(clockOf(1), count)).toThrow(/count must be a whole number/);
});

test('an unknown policy is refused', () => {
  expect(() => tickTurn(clockOf(1), 'Rotate')).toThrow(/policy must be/);
});
