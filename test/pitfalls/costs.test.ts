import { Battle } from 'roundkeeper';
import { describe, expect, test } from 'vitest';
import { finishRound, smallBattle } from '../support/battles.js';

const note = (ctx, { feat }) => void ctx.state.log.push(`${ctx.round} ${feat}`);
const left = (battle, name) => battle.actorInfo('A').resources[name].left;
const send = (battle, feat) => battle.apply({ type: 'declare', actor: 'A', action: { feat } });
const alone = (rules, options = {}) => smallBattle(rules, { actors: ['A'], ...options });
const reloaded = (rules, battle) => Battle.load(rules, JSON.stringify(battle.save()));

describe('a bonus action', () => {
  const game = {
    planning: 'onTurn',
    budget: 1,
    resources: { bonus: { size: 1, refill: 'turnStart' } },
    feats: { swing: { run: note }, dash: { cost: { bonus: 1 }, run: note } },
  };

  test.each([
    ['swing', 'dash'],
    ['dash', 'swing'],
  ])('%s and then %s fit in each turn, and neither fits twice', (...feats) => {
    const { battle } = alone(game);
    for (const round of [1, 2]) {
      battle.runRound();
      for (const feat of feats) {
        expect(send(battle, feat).ok).toBe(true);
        battle.runRound();
        expect(send(battle, feat).code).toBe('overBudget');
      }
      finishRound(battle);
      expect(battle.state.log.slice(-2)).toEqual(feats.map((feat) => `${round} ${feat}`));
    }
  });

  test('one that goes unused is not saved up', () => {
    const { battle } = alone(game);
    finishRound(battle);
    battle.runRound();
    expect(left(battle, 'bonus')).toBe(1);
  });

  test('the ai takes it after its budget is spent', () => {
    const { battle } = alone({
      ...game,
      ai: (ctx) => ({ feat: ctx.budget(ctx.actor) ? 'swing' : 'dash' }),
    });
    expect(battle.runRound()).toBe('roundEnd');
    expect(battle.state.log).toEqual(['1 swing', '1 dash']);
  });

  test('autoCommit does not wait for it', () => {
    const { battle } = alone({ ...game, autoCommit: true });
    battle.runRound();
    send(battle, 'swing');
    expect(battle.runRound()).toBe('roundEnd');
    expect(left(battle, 'bonus')).toBe(1);
  });
});

describe('a cooldown', () => {
  const game = (planning, refill) => ({
    planning,
    resources: { breath: { size: 3, gain: 1, refill } },
    feats: { breathe: { cost: { breath: 3 }, run: note } },
  });

  for (const planning of ['free', 'ahead', 'simultaneous', 'onTurn'])
    test.each(['turnStart', 'turnEnd', 'roundStart', 'roundEnd'])(
      `lets a feat play every third round under ${planning} planning, across saves, with a refill at %s`,
      (refill) => {
        const start = alone(game(planning, refill));
        let { battle } = start;
        for (let round = 1; round <= 8; round++) {
          if (planning !== 'free') battle.runRound();
          send(battle, 'breathe');
          battle = reloaded(start.rules, battle);
          finishRound(battle);
        }
        expect(battle.state.log).toEqual(['1 breathe', '4 breathe', '7 breathe']);
      },
    );

  test('runs down in a turn that is skipped', () => {
    const rules = game('onTurn', 'turnStart');
    rules.feats.breathe.run = (ctx) => ctx.skipTurn(ctx.actor);
    const { battle } = alone(rules);
    battle.runRound();
    send(battle, 'breathe');
    finishRound(battle);
    expect(battle.runRound()).toBe('roundEnd');
    expect(left(battle, 'breath')).toBe(1);
  });
});

describe('ammunition', () => {
  const game = {
    planning: 'onTurn',
    resources: { ammo: { size: 2, refill: 'never' } },
    feats: {
      shoot: { cost: { ammo: 1 }, run: note },
      reload: {
        run: (ctx) => ctx.addResource(ctx.actor, 'ammo', 2 - ctx.resource(ctx.actor, 'ammo')),
      },
    },
  };

  test('runs out, stays out in the next round, and comes back with a reload', () => {
    const { battle } = alone(game);
    battle.runRound();
    expect([1, 2, 3].map(() => send(battle, 'shoot').ok)).toEqual([true, true, false]);
    finishRound(battle);
    battle.runRound();
    expect(battle.menu('A').find(({ action }) => action.feat === 'shoot').refusal).toEqual({
      code: 'overBudget',
      message: expect.stringContaining('ammo'),
    });
    for (const _ of [1, 2]) send(battle, 'reload');
    battle.runRound();
    expect(left(battle, 'ammo')).toBe(2);
  });

  test('comes back on a retract or an undo, but not when the shot fizzles', () => {
    const shoot = { ...game.feats.shoot, canRun: () => 'Jammed' };
    const { battle } = alone({ ...game, planning: 'ahead', feats: { shoot } }, { undo: true });
    battle.runRound();
    for (const back of [() => battle.retract('A'), () => battle.undo()]) {
      send(battle, 'shoot');
      expect(left(battle, 'ammo')).toBe(1);
      back();
      expect(left(battle, 'ammo')).toBe(2);
    }
    send(battle, 'shoot');
    finishRound(battle);
    expect([left(battle, 'ammo'), battle.state.log]).toEqual([1, []]);
  });
});

describe('points that carry over', () => {
  const game = {
    planning: 'onTurn',
    resources: { points: { size: 6, start: 0, gain: 4, refill: 'turnStart' } },
    feats: {
      jab: { cost: { points: 3 }, run: note },
      rally: { run: (ctx) => ctx.addResource(ctx.actor, 'points', 5) },
    },
  };
  const pointsAtEachTurn = (...turns) => {
    const { battle } = alone(game);
    return turns.map((feat) => {
      battle.runRound();
      const points = left(battle, 'points');
      battle.declare('A', { feat });
      finishRound(battle);
      return points;
    });
  };

  test('what is left adds to the next turn, up to the size', () => {
    expect(pointsAtEachTurn('jab', 'wait', 'wait', 'wait')).toEqual([4, 5, 6, 6]);
  });

  test('a refill does not take away points above the size', () => {
    expect(pointsAtEachTurn('rally', 'jab', 'wait')).toEqual([4, 9, 6]);
  });
});
