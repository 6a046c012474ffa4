import { bySides } from 'roundkeeper';
import { expect, test } from 'vitest';
import { finishRound, ofType, smallBattle, turnsOf } from '../support/battles.js';

const wait = { feat: 'wait' };
const alternate = bySides({ activation: 'alternate' });
const refusal = (code) => expect.objectContaining({ code });

/** Each actor is on the side named by its first letter. */
const sides = (ids, rules) =>
  smallBattle(rules, { actors: ids.split(' ').map((id) => ({ id, side: id[0] })) });

function turns(ids, rules, rounds = 1) {
  const { battle, events } = sides(ids, rules);
  for (let round = 0; round < rounds; round++) finishRound(battle);
  return turnsOf(events).join(' ');
}

const inTurnOf = (id, edit) => ({
  turnStart: (ctx) => void (ctx.round === 1 && ctx.actor === id && edit(ctx)),
});

test.each([
  ['a1 a2 b1 b2', 'a1 b1 a2 b2'],
  ['a1 a2 b1 b2 b3 b4', 'a1 b1 b2 a2 b3 b4'],
  ['a1 a2 a3 b1 b2', 'a1 b1 a2 b2 a3'],
  ['a1 a2 b1 c1 c2', 'a1 b1 c1 a2 c2'],
])('alternating %s spreads to %s', (ids, expected) => {
  expect(turns(ids, { order: alternate })).toBe(expected);
});

test('reverseSides turns the rest of this round around, and later rounds', () => {
  const hooks = inTurnOf('b1', (ctx) => ctx.reverseSides());
  expect(turns('a1 b1 b2 c1 d1', { hooks }, 2)).toBe('a1 b1 b2 d1 c1 ' + 'a1 d1 c1 b1 b2');
  expect(turns('a1 a2 b1 b2 c1 c2', { order: alternate, hooks })).toBe('a1 b1 a2 c1 b2 c2');
});

test('passLead opens the next round, and falls to the next side if that one is gone', () => {
  expect(turns('a1 b1 c1', { hooks: inTurnOf('a1', (ctx) => ctx.passLead('b')) }, 2)).toBe(
    'a1 b1 c1 b1 c1 a1',
  );
  const hooks = inTurnOf('c1', (ctx) => [ctx.passLead('b'), ctx.leave('b1')]);
  expect(turns('a1 b1 c1', { hooks }, 2)).toBe('a1 b1 c1 c1 a1');
});

test.each([
  ['a', 'a1 b1 c1'],
  ['b', 'a1 b1 new c1'],
  ['c', 'a1 b1 c1 new'],
  ['z', 'a1 b1 c1 new'],
])("joining side %s in b's turn gives %s", (side, expected) => {
  expect(turns('a1 b1 c1', { hooks: inTurnOf('b1', (ctx) => ctx.join({ id: 'new', side })) })).toBe(
    expected,
  );
});

test("under onTurn a side's turns open together, and the player switches freely", () => {
  const { battle, events } = sides('a1 a2 b1', { planning: 'onTurn' });
  battle.runRound();
  expect([turnsOf(events), battle.active]).toEqual([['a1', 'a2'], 'a1']);
  expect(() => battle.declare('b1', wait)).toThrow(refusal('notYourTurn'));
  for (const actor of ['a2', 'a1', 'a2']) {
    battle.declare(actor, wait);
    battle.runRound();
    expect([battle.active, battle.requests.map((request) => request.actor)]).toEqual([
      actor,
      ['a1', 'a2'],
    ]);
  }
  battle.commit('a2');
  battle.runRound();
  expect([ofType(events, 'turnEnd').length, battle.active]).toEqual([1, 'a1']);
  battle.commit('a1');
  battle.runRound();
  expect(battle.active).toBe('b1');
});

test('under onTurn an alternating side picks who goes, while it has a choice', () => {
  const ai = (ctx) => (ctx.sideOf(ctx.actor) === 'b' ? [wait] : undefined);
  const { battle, events } = sides('a1 a2 a3 b1 b2', { planning: 'onTurn', order: alternate, ai });
  for (const [options, pick] of [
    ['a1 a2 a3', 'a3'],
    ['a2 a1', 'a2'],
  ]) {
    battle.runRound();
    expect(battle.requests).toMatchObject([
      { kind: 'activate', side: 'a', options: options.split(' ') },
    ]);
    expect(() => battle.activate('b2')).toThrow(refusal('notYourTurn'));
    if (pick === 'a2') expect(() => battle.activate('a3')).toThrow(refusal('notAllowed'));
    battle.activate(pick);
    battle.runRound();
    battle.commit(pick);
  }
  battle.runRound();
  expect(battle.requests).toMatchObject([{ kind: 'declare', actor: 'a1' }]);
  expect([turnsOf(events).join(' '), ofType(events, 'actionEnd').length]).toEqual([
    'a3 b1 a2 b2 a1',
    2,
  ]);
});
