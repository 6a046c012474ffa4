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

describe.each(PLANNINGS)('under %s planning', (planning) => {
  test('when the active actor leaves, its feat finishes and its other actions are dropped', () => {
    const quit = {
      *run(ctx) {
        ctx.followUp(wait);
        ctx.leave(ctx.actor);
        yield 'fall';
        ctx.state.log.push(ctx.sideOf(ctx.actor));
        ctx.followUp(wait);
      },
    };
    const ai = (ctx) => (ctx.actor === 'B' ? [{ feat: 'quit' }, wait] : []);
    const { battle, events } = smallBattle({ planning, ai, feats: { quit } });
    battle.runRound();
    expect(battle.state.log).toEqual(['B']);
    expect(ofType(events, 'actionDropped').map((event) => event.reason)).toEqual([
      'left',
      'left',
      'left',
    ]);
    expect(ofType(events, 'turnEnd').map((event) => event.actor)).toEqual(['A', 'B', 'C']);
    expect(battle.actors()).toEqual(['A', 'C']);
  });

  test('a battle with no actors plays an empty round', () => {
    const { battle, events } = smallBattle({ planning }, { actors: [] });
    expect(battle.runRound()).toBe('roundEnd');
    expect(events.map((event) => event.type)).toEqual(['roundStart', 'roundEnd']);
  });

  test('endBattle closes every turn and action', () => {
    const win = {
      run(ctx) {
        ctx.followUp(wait);
        ctx.enqueue(wait, 'C');
        ctx.endBattle('won');
        ctx.endBattle('lost');
      },
    };
    const ai = (ctx) => (ctx.actor === 'A' ? [{ feat: 'win' }, wait] : []);
    const { battle, events } = smallBattle({ planning, ai, feats: { win } });
    expect([battle.runRound(), battle.phase, battle.result]).toEqual(['battleEnd', 'over', 'won']);
    expect(
      events
        .slice(-6)
        .map((event) => event.reason ?? event.type)
        .join(' '),
    ).toBe('actionEnd over over over turnEnd battleEnd');
    expect(battle.runRound()).toBe('battleEnd');
    expect(ofType(events, 'battleEnd')).toHaveLength(1);
    expect(() => battle.join('D')).toThrow(expect.objectContaining({ code: 'over' }));
  });

  test.each([
    ['before its place', 1, undefined, 'ABDC'],
    ['after its place', 9, undefined, 'ABC'],
    ['late, to act next', 9, 'next', 'ABDC'],
  ])('an actor joins %s', (_, D, late, turns) => {
    const { battle, events } = smallBattle({
      planning,
      order: byTable({ A: 3, B: 2, C: 0, D }),
      hooks: {
        turnStart: (ctx) => ctx.round === 1 && ctx.actor === 'B' && ctx.join('D', { late }),
      },
    });
    finishRound(battle);
    expect(turnsOf(events).join('')).toBe(turns);
    events.length = 0;
    finishRound(battle);
    expect(turnsOf(events).join('')).toBe(D > 3 ? 'DABC' : 'ABDC');
  });
});

test.each(PLANNINGS.slice(1))('%s: the round goes on when the awaited actor leaves', (planning) => {
  const { battle, events } = smallBattle({ planning });
  battle.runRound();
  const [{ actor }] = battle.requests;
  battle.declare(actor, wait);
  battle.leave(actor);
  expect(battle.requests.map((request) => request.actor)).not.toContain(actor);
  expect(finishRound(battle)).toBe('roundEnd');
  expect(ofType(events, 'actionDropped')).toMatchObject([{ actor, reason: 'left' }]);
  expect(ofType(events, 'turnEnd').map((event) => event.actor)).toEqual(turnsOf(events));
});

test('by default a whole side goes, then the next', () => {
  const actors = [
    { id: 0, side: 'x' },
    { id: '', side: 'y' },
    { id: 1, side: 'x' },
  ];
  const { battle, events } = smallBattle({}, { actors });
  battle.runRound();
  expect(turnsOf(events)).toEqual([0, 1, '']);
  expect(battle.actors('x')).toEqual([0, 1]);
});
