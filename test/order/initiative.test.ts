import { expect, test } from 'vitest';
import { byTable, smallBattle, turnsOf } from '../support/battles.js';

function turns(rules, rounds = 1, options = {}) {
  const { battle, events } = smallBattle(rules, options);
  for (let round = 0; round < rounds; round++) battle.runRound();
  return turnsOf(events).join(' ');
}

test("Gloomhaven's rulebook example plays lowest first", () => {
  const scores = { Brute: -61, Scoundrel: -86, Bones: -45, Archers: -32 };
  expect(turns({ order: byTable(scores) }, 1, { actors: Object.keys(scores) })).toBe(
    'Archers Bones Brute Scoundrel',
  );
});

test('tied players compare second cards, and a player goes before a monster', () => {
  const scores = { monster: [-30, 0], slow: [-30, 1, -80], quick: [-30, 1, -12] };
  expect(turns({ order: byTable(scores) }, 1, { actors: Object.keys(scores) })).toBe(
    'quick slow monster',
  );
});

test('ties go in the order of joining, however the list was sorted before', () => {
  const scores = { A: 1, B: 2, C: 3 };
  const hooks = { roundEnd: () => void Object.assign(scores, { A: 0, B: 0, C: 0 }) };
  expect(turns({ order: byTable(scores), hooks }, 2)).toBe('C B A A B C');
});

test.each([
  ['once', 'A B C A B C'],
  ['round', 'A B C C A B'],
  ['turn', 'A C B C A B'],
])('with rescore %s, a score that changes in the first turn gives %s', (rescore, expected) => {
  const scores = { A: 3, B: 2, C: 1 };
  const hooks = { turnStart: () => (scores.C = 9) };
  expect(turns({ order: byTable(scores, { rescore }), hooks }, 2)).toBe(expected);
});

test.each([
  ['once', 'A C B C A B'],
  ['round', 'A C B A B C'],
])('with rescore %s, setInitiative holds until the next rescore', (rescore, expected) => {
  const hooks = { turnStart: (ctx) => ctx.round === 1 && ctx.setInitiative('C', 9) };
  expect(turns({ order: byTable({ A: 3, B: 2, C: 1 }, { rescore }), hooks }, 2)).toBe(expected);
});

test('a roundStart hook can change scores, or edit the order', () => {
  const scores = { A: 3, B: 2, C: 1 };
  const roundStart = (ctx) => (ctx.round === 1 ? (scores.B = 9) : ctx.actNext('C'));
  expect(turns({ order: byTable(scores), hooks: { roundStart } }, 2)).toBe('B A C C B A');
});
