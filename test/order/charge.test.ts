import { byCharge, defineRules } from 'roundkeeper';
import { expect, test } from 'vitest';
import { smallBattle, turnsOf } from '../support/battles.js';

/** Plays rounds, and lists each turn and landing spell with its time. */
function timeline(options, rounds, rules = {}, actors = ['A', 'B']) {
  const note = (what) => (ctx) => ctx.state.log.push(`${what ?? ctx.actor}@${ctx.time}`);
  const { battle } = smallBattle(
    {
      order: byCharge(options),
      ...rules,
      feats: { land: { run: note('spell') }, ...rules.feats },
      hooks: { turnStart: note(), ...rules.hooks },
    },
    { actors },
  );
  for (let round = 0; round < rounds; round++) battle.runRound();
  return battle.state.log.join(' ');
}

test("rot.js's published sequence", () => {
  const { battle, events } = smallBattle(
    { order: byCharge({ speed: (ctx) => ctx.actor, threshold: 200 }) },
    { actors: [50, 100, 200] },
  );
  battle.runRound();
  expect(turnsOf(events).slice(0, 7)).toEqual([200, 100, 200, 200, 50, 100, 200]);
});

test.each([
  [2, 20],
  [1, 18],
  [0, 16],
])('Final Fantasy Tactics: after %s actions the next turn is at %s', (count, time) => {
  const spend = (_, { charge, actions }) => Math.min(60, charge - [60, 80, 100][actions.length]);
  const ai = () => Array(count).fill({ feat: 'wait' });
  expect(timeline({ speed: () => 10, spend }, 2, { ai }, ['A'])).toBe(`A@10 A@${time}`);
});

test.each([
  [4, 'A@0 spell@4 B@5'],
  [5, 'A@0 spell@5 B@5'],
  [6, 'A@0 B@5 spell@6'],
])('Final Fantasy Tactics: a spell of %s against a target at charge 50', (after, expected) => {
  const options = {
    start: (ctx) => (ctx.actor === 'A' ? 100 : 50),
    speed: (ctx) => (ctx.actor === 'A' ? 1 : 10),
  };
  const hooks = { roundStart: (ctx) => ctx.schedule({ feat: 'land' }, { after, actor: 'A' }) };
  expect(timeline(options, 1, { hooks })).toBe(expected);
});

test('surplus charge carries over, and a speed of 0 never acts', () => {
  expect(timeline({ speed: (ctx) => (ctx.actor === 'A' ? 30 : 0) }, 1)).toBe('A@4 A@7 A@10');
});

test.each([
  [true, 'A@5 B@7 A@10'],
  [false, 'A@5 B@10 A@10'],
])('a new speed counts at once only on a rescore (%s)', (rescore, expected) => {
  const speeds = { A: 20, B: 10 };
  const turnEnd = (ctx) => ((speeds.B = 25), rescore && ctx.rescore('B'));
  expect(timeline({ speed: (ctx) => speeds[ctx.actor] }, 1, { hooks: { turnEnd } })).toBe(expected);
});

test('a turn that costs no time is an endless loop', () => {
  const rules = { limits: { steps: 50 } };
  expect(() => timeline({ speed: () => 10, spend: () => 100 }, 1, rules)).toThrow(
    /no nearer its end.*spend/,
  );
});

test('the round can be finished after such a loop', () => {
  const { battle } = smallBattle(
    { order: byCharge({ speed: () => 10, spend: () => 100 }), limits: { steps: 50 } },
    { actors: ['A'] },
  );
  expect(() => battle.runRound()).toThrow(/no nearer/);
  expect(battle.runRound()).toBe('roundEnd');
});

test('many turns at one instant are not', () => {
  const actors = Array.from({ length: 200 }, (_, id) => id);
  const log = timeline({ speed: () => 0, start: () => 100 }, 1, { limits: { steps: 5 } }, actors);
  expect(log).toBe(actors.map((id) => `${id}@0`).join(' '));
});

test('fractions and planning ahead are refused', () => {
  expect(() => timeline({ speed: () => 1.5 }, 1)).toThrow(/speed must be a whole number/);
  expect(() => byCharge({ speed: () => 1, threshold: 0.5 })).toThrow(
    /threshold must be a whole number/,
  );
  for (const planning of ['ahead', 'simultaneous']) {
    expect(() => defineRules({ feats: {}, planning, order: byCharge({ speed: () => 1 }) })).toThrow(
      /Use "onTurn" or "free"/,
    );
  }
});
