import { byInitiative } from 'roundkeeper';
import { describe, expect, test } from 'vitest';
import {
  byTable,
  finishRound,
  ofType,
  PLANNINGS,
  smallBattle,
  turnsOf,
} from '../support/battles.js';

const wait = { feat: 'wait' };
const asked = (battle) => battle.requests.map((request) => request.actor);
const refusal = (code) => expect.objectContaining({ code });
const order = byTable({ A: 2, B: 3, C: 1 });

test('ahead: the lowest declares first and the highest plays first', () => {
  const { battle, events } = smallBattle({ planning: 'ahead', order });
  expect(() => battle.declare('C', wait)).toThrow(refusal('notYourTurn'));
  for (const actor of ['C', 'A', 'B']) {
    expect([battle.runRound(), battle.phase, asked(battle)]).toEqual([
      'waiting',
      'planning',
      [actor],
    ]);
    expect(() => battle.commit(actor === 'A' ? 'B' : 'A')).toThrow(refusal('notYourTurn'));
    battle.declare(actor, wait);
    battle.commit(actor);
  }
  expect(battle.runRound()).toBe('roundEnd');
  expect(ofType(events, 'actionStart').map((event) => event.actor)).toEqual(['B', 'A', 'C']);
});

test('ahead: a newcomer declares in its place', () => {
  const { battle, events } = smallBattle({
    planning: 'ahead',
    order: byTable({ A: 2, B: 4, C: 1, D: 3, E: 9, F: 0 }),
  });
  battle.runRound();
  for (const id of ['D', 'E', 'F']) battle.join(id);
  finishRound(battle);
  expect(
    ofType(events, 'committed')
      .map((event) => event.actor)
      .join(''),
  ).toBe('CFADBE');
  expect(turnsOf(events).join('')).toBe('EBDACF');
});

test('simultaneous: all declare at once, and the order may read what they chose', () => {
  const score = (ctx) => ctx.queued(ctx.actor).length;
  const { battle, events } = smallBattle({
    planning: 'simultaneous',
    order: byInitiative({ score }),
  });
  battle.runRound();
  expect(asked(battle)).toEqual(['A', 'B', 'C']);
  battle.declare('C', wait);
  battle.commit('C');
  expect([battle.runRound(), asked(battle)]).toEqual(['waiting', ['A', 'B']]);
  expect(() => battle.retract('C')).toThrow(refusal('notYourTurn'));
  finishRound(battle);
  expect(turnsOf(events)).toEqual(['C', 'A', 'B']);
});

test('simultaneous: ids stay unique however many actions are declared', () => {
  const { battle } = smallBattle({ planning: 'simultaneous' });
  battle.runRound();
  const ids = new Set();
  for (let i = 0; i < 2500; i++)
    for (const actor of ['A', 'B']) ids.add(battle.declare(actor, wait));
  expect(ids.size).toBe(5000);
});

describe('onTurn', () => {
  test('an actor is asked again after each action, until it commits', () => {
    const { battle, events } = smallBattle({ planning: 'onTurn', order });
    battle.runRound();
    const [first] = battle.requests;
    battle.declare('B', wait);
    battle.runRound();
    expect(battle.requests).toMatchObject([{ kind: 'declare', actor: 'B', side: 'B' }]);
    expect(battle.requests[0].id).not.toBe(first.id);
    battle.declare('B', wait);
    battle.declare('B', wait);
    battle.commit('B');
    battle.runRound();
    expect([battle.active, asked(battle), ofType(events, 'actionEnd').length]).toEqual([
      'A',
      ['A'],
      3,
    ]);
  });

  test('an action that cannot run is refused, not wasted', () => {
    const { battle } = smallBattle({
      planning: 'onTurn',
      budget: 1,
      autoCommit: true,
      feats: { no: { canRun: () => false, run() {} } },
    });
    battle.runRound();
    expect(() => battle.declare('A', { feat: 'no' })).toThrow(refusal('notAllowed'));
    battle.declare('A', wait);
    battle.runRound();
    expect(asked(battle)).toEqual(['B']);
  });

  test('with a budget, the ai is asked until it passes or has spent it', () => {
    const ai = (ctx) => (ctx.actor === 'B' && ctx.budget('B') < 3 ? [] : [wait]);
    const { battle, events } = smallBattle({ planning: 'onTurn', budget: 3, ai });
    expect(battle.runRound()).toBe('roundEnd');
    expect(
      ofType(events, 'actionEnd')
        .map((event) => event.actor)
        .join(''),
    ).toBe('AAABCCC');
  });
});

test.each(PLANNINGS)('%s: the ai plays its actors once a round and leaves the rest', (planning) => {
  const { battle, events } = smallBattle({
    planning,
    ai: (ctx) => (ctx.actor === 'B' ? undefined : [wait]),
  });
  finishRound(battle);
  finishRound(battle);
  expect(
    ofType(events, 'actionEnd')
      .map((event) => event.actor)
      .join(''),
  ).toBe('ACAC');
  expect(
    ofType(events, 'request')
      .map((event) => event.actor)
      .join(''),
  ).toBe(planning === 'free' ? '' : 'BB');
});

test('free: what a player declared stands in for the ai', () => {
  const { battle, events } = smallBattle({ ai: () => [wait, wait] }, { actors: ['A'] });
  battle.declare('A', wait);
  battle.runRound();
  expect(ofType(events, 'actionEnd')).toHaveLength(1);
});

test.each(PLANNINGS)(
  '%s: an ai that breaks the rules is reported, and play goes on',
  (planning) => {
    const { battle, events } = smallBattle(
      { planning, budget: 1, ai: () => [wait, wait] },
      { actors: ['A'] },
    );
    expect(() => battle.runRound()).toThrow(/ai threw.*costs 1/);
    expect(battle.runRound()).toBe('roundEnd');
    expect(ofType(events, 'actionEnd')).toHaveLength(1);
  },
);
