import { Battle, bySides, LimitError } from 'roundkeeper';
import { describe, expect, test } from 'vitest';
import { finishRound, ofType, smallBattle } from '../support/battles.js';

describe('each land played grants one more combat', () => {
  const game = (rules = {}) =>
    smallBattle(
      {
        planning: 'onTurn',
        stages: [
          { name: 'main' },
          { name: 'combat', again: (ctx) => ctx.state.combats > 0 },
          { name: 'end' },
        ],
        hooks: {
          roundStart: (ctx) => (ctx.state.combats = 1),
          stageEnd: (ctx) => ctx.stage === 'combat' && ctx.state.combats--,
        },
        feats: { land: { run: (ctx) => ctx.state.combats++ } },
        ...rules,
      },
      { actors: ['A'], state: { combats: 0 } },
    );
  const combats = (events) =>
    ofType(events, 'stageStart').filter(({ stage }) => stage === 'combat').length;
  function playLands(battle, count) {
    battle.runRound();
    for (let i = 0; i < count; i++) battle.declare('A', { feat: 'land' });
    battle.commit('A');
  }

  test.each([0, 1, 3, 200])('%i lands give that many more, in that round alone', (lands) => {
    const { battle, events } = game();
    playLands(battle, lands);
    finishRound(battle);
    expect(combats(events.splice(0))).toBe(lands + 1);
    finishRound(battle);
    expect(combats(events)).toBe(1);
  });

  test('a land that is played in a combat counts, and a save keeps the count', () => {
    const { battle, rules } = game();
    playLands(battle, 1);
    playLands(battle, 0);
    playLands(battle, 2);
    const loaded = Battle.load(rules, JSON.stringify(battle.save()));
    const stages = [];
    loaded.on('stageStart', ({ stage }) => stages.push(stage));
    finishRound(loaded);
    expect(stages).toEqual(['combat', 'combat', 'end']);
  });

  test('combats without end are an error, after which the round goes on', () => {
    const { battle } = game({
      planning: 'free',
      limits: { steps: 20 },
      hooks: { roundStart: (ctx) => (ctx.state.combats = 1) },
    });
    expect(() => battle.runRound()).toThrow(LimitError);
    expect(battle.runRound()).toBe('roundEnd');
  });
});

describe('ending a stage', () => {
  function halt(ctx) {
    for (const id of ctx.actors()) if (!ctx.endTurn(id) && ctx.isComing(id)) ctx.skipTurn(id);
  }
  const actors = [...'ABCD'].map((id) => ({ id, side: id === 'D' ? 'foe' : 'own' }));

  test.each([
    ['by initiative', {}, 'wait'],
    ['by sides', { order: bySides() }, 'wait'],
    ['with a delayed turn', {}, 'hold'],
  ])('%s, nobody else acts in it, and all act in the next', (_, rules, first) => {
    const { battle } = smallBattle(
      {
        ...rules,
        planning: 'onTurn',
        stages: [{ name: 'move' }, { name: 'fire' }],
        feats: { halt: { run: halt }, hold: { run: (ctx) => ctx.delayTurn(ctx.actor) } },
      },
      { actors },
    );
    battle.runRound();
    battle.declare('A', { feat: first });
    if (first === 'wait') battle.commit('A');
    battle.runRound();
    battle.declare('B', { feat: 'halt' });
    const asked = [];
    while (battle.runRound() === 'waiting') {
      const [{ actor }] = battle.requests;
      asked.push(`${battle.stage} ${actor}`);
      battle.commit(actor);
    }
    expect(asked).toEqual(['fire A', 'fire B', 'fire C', 'fire D']);
  });
});

test.each(['ahead', 'simultaneous'])(
  'a hook runs after %s planning, before any action',
  (planning) => {
    const { battle } = smallBattle({
      stages: [
        { name: 'plan', planning, plays: [] },
        { name: 'act', feats: [], plays: ['wait'] },
      ],
      hooks: {
        stageEnd: (ctx) =>
          ctx.stage === 'plan' &&
          ctx.state.log.push(ctx.actors().map((id) => ctx.queued(id).length)),
        beforeAction: (ctx) => ctx.state.log.push(ctx.actor),
      },
    });
    while (battle.runRound() === 'waiting') {
      const [{ actor: id }] = battle.requests;
      battle.declare(id, { feat: 'wait' });
      battle.commit(id);
    }
    expect(battle.state.log).toEqual([[1, 1, 1], 'A', 'B', 'C']);
  },
);
