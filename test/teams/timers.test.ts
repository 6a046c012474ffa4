import { bySides } from 'roundkeeper';
import { expect, test } from 'vitest';
import { finishRound, ofType } from '../support/battles.js';
import { asked, play, reload, teamBattle, WAIT } from './support.js';

const timed = (deadline, rules = {}, run) =>
  teamBattle({ planning: 'onTurn', deadline, ...rules }, run);
const clock = (battle) => [battle.requests[0].ticksLeft, battle.requests[0].bankLeft];
const offer = (ctx) => ctx.offer('A', [WAIT]);

test("an offer runs on the answer timer, and leaves the turn's countdown alone", () => {
  const { battle, rules } = timed({ ticks: 10, answer: 3 }, {}, offer);
  battle.runRound();
  battle.tick(4);
  play(battle, 'A');
  battle.tick(2);
  const twin = reload(rules, battle);
  expect(twin.requests).toMatchObject([{ kind: 'react', ticksLeft: 1 }]);
  twin.tick();
  twin.runRound();
  expect(twin.requests.map(({ ticksLeft }) => ticksLeft)).toEqual([6, 6]);
});

test('each choice has a timer of its own, which a save keeps', () => {
  const pray = {
    waits: true,
    *run(ctx) {
      for (const prompt of 'pq') ctx.state.log.push(...(yield* ctx.choose('X', prompt, [1, 2])));
    },
  };
  const { battle, rules } = timed({ ticks: 10, answer: 3 }, { feats: { pray } });
  play(battle, 'A', { feat: 'pray' });
  battle.tick(2);
  battle.choose('X', [1]);
  battle.runRound();
  battle.tick();
  const twin = reload(rules, battle);
  expect(clock(twin)).toEqual([2, undefined]);
  twin.tick(2);
  twin.runRound();
  expect(twin.state.log).toEqual([2, 1]);
});

test('the bank runs once the countdown is out, and pays once a tick for a whole side', () => {
  const { battle, rules, events } = timed({ ticks: 3, bank: { ticks: 5 } });
  expect(asked(battle)).toEqual(['A', 'B']);
  battle.tick(2);
  expect(clock(battle)).toEqual([1, 5]);
  battle.tick(3);
  expect(clock(reload(rules, battle))).toEqual([0, 3]);
  battle.tick(2);
  expect(ofType(events, 'timeout')).toEqual([]);
  battle.tick();
  expect([asked(battle), clock(battle)]).toEqual([
    ['X', 'Y'],
    [3, 5],
  ]);
});

test('gain starts in round 2, and an empty bank leaves the countdown', () => {
  const { battle } = timed({ ticks: 3, bank: { ticks: 1, gain: 2 } });
  battle.runRound();
  expect(clock(battle)).toEqual([3, 1]);
  battle.tick(100);
  finishRound(battle);
  battle.runRound();
  expect(clock(battle)).toEqual([3, 2]);
});

test('picks and answers draw on the bank too', () => {
  const order = bySides({ activation: 'alternate' });
  const { battle } = timed({ ticks: 0, answer: 1, bank: { ticks: 9 } }, { order }, offer);
  battle.runRound();
  battle.tick(2);
  battle.activate('A');
  play(battle, 'A');
  battle.tick(3);
  expect(battle.requests).toMatchObject([{ kind: 'react', ticksLeft: 0, bankLeft: 5 }]);
});

test.each([1, 2, 6])('ticks in lots of %i drain a bank alike', (lot) => {
  const { battle } = timed({ ticks: 2, bank: { ticks: 9 } }, { planning: 'simultaneous' });
  battle.runRound();
  for (let ticks = 0; ticks < 6; ticks += lot) battle.tick(lot);
  expect(battle.requests.map(({ bankLeft }) => bankLeft)).toEqual([5, 5, 5, 5]);
});

test.each([
  [{ ticks: 0 }, /ticks/],
  [{ ticks: 1, answer: 0 }, /answer/],
  [{ ticks: 1, bank: 5 }, /bank/],
  [{ ticks: 1, bank: { ticks: -1 } }, /bank/],
  [{ ticks: 1, bank: { ticks: 1, gain: 0.5 } }, /gain/],
])('defineRules refuses the deadline %j', (deadline, message) => {
  expect(() => timed(deadline)).toThrow(message);
});
