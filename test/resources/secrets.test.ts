import { describe, expect, it } from 'vitest';
import { left, logged, skirmish } from './support.js';

const rules = {
  budget: 3,
  feats: { cast: logged({ cost: { budget: 1, mana: 2 } }), pause: logged() },
  view: (_, __, ctx) => ({ mana: ctx.resource('B', 'mana'), budget: ctx.budget('B') }),
};

/** B does or does not cast in secret. It stops when `isThere`, with that action yet to play. */
function worlds(more, isThere, open = () => {}) {
  return [true, false].map((casts) => {
    const { battle } = skirmish({
      resources: { mana: { size: 4, refill: 'never' } },
      ...rules,
      ...more,
    });
    battle.runRound();
    if (casts) battle.declare('B', { feat: 'cast' });
    while (!isThere(battle)) {
      open(battle);
      battle.commit(battle.requests[0].actor);
      battle.runRound();
    }
    expect(battle.queued('B').length > 0 || !casts).toBe(true);
    return battle;
  });
}

function expectAlike([one, two]) {
  expect(one.view('red')).toEqual(two.view('red'));
  const [fork, other] = [one, two].map((world) => world.fork({ seed: 1, side: 'red' }));
  expect(fork.actorInfo('B')).toEqual(other.actorInfo('B'));
  expect(fork.checksum()).toBe(other.checksum());
}

describe('what a secret action took', () => {
  const planning = 'simultaneous';

  it('shows to its own side alone, and a side’s fork refunds it', () => {
    const both = worlds({ planning }, () => true);
    expectAlike(both);
    expect(both[0].view('red').state).toEqual({ mana: 4, budget: 3 });
    expect(both[0].view('blue').state).toEqual({ mana: 2, budget: 2 });
    expect(left(both[0].fork({ seed: 1, side: 'red' }), 'B')).toBe(4);
    expect(left(both[0].fork({ seed: 1, side: 'blue' }), 'B')).toBe(2);
  });

  it('does not show in an amount that was never used and whose size has changed', () => {
    const mana = { size: (ctx) => 4 + ctx.state.log.length, refill: 'never' };
    const turnStart = (ctx) => void (ctx.actor === 'A' && [ctx.state.log.push(1), ctx.ask('A')]);
    expectAlike(
      worlds(
        { planning, resources: { mana }, hooks: { turnStart } },
        ({ phase }) => phase !== 'planning',
      ),
    );
  });

  describe.each([
    ['nothing else', {}, 0],
    ['a refill', { refill: 'turnStart' }, 0],
    ['a gain', { refill: 'turnStart', start: 3, gain: 2 }, 0],
    ['a small drain', {}, -1],
    ['a drain of more than is left', {}, -3],
    ['a drain of all', {}, -9],
    ['a gift', {}, 3],
  ])('after %s', (_, mana, amount) => {
    const resources = { mana: { size: 4, refill: 'never', ...mana } };
    function turnStart(ctx) {
      if (ctx.actor !== 'B' || ctx.stage === 'open') return;
      ctx.addResource('B', 'mana', amount);
      ctx.ask('A');
    }
    const isAsked = ({ active }) => active === 'B';

    it('stays hidden in play', () => {
      expectAlike(worlds({ planning, resources, hooks: { turnStart } }, isAsked));
    });

    it('stays hidden behind an action that was declared openly in a later stage', () => {
      const stages = [
        { name: 'plot', planning, plays: [] },
        { name: 'open', planning: 'ahead', plays: [], feats: ['jab'] },
        { name: 'play', planning: 'ahead', feats: [], plays: ['wait', 'cast', 'pause', 'jab'] },
      ];
      const feats = { ...rules.feats, jab: logged({ cost: { mana: 1 } }) };
      const jab = (battle) =>
        battle.stage === 'open' &&
        battle.requests[0].actor === 'B' &&
        battle.declare('B', { feat: 'jab' });
      expectAlike(worlds({ stages, feats, resources, hooks: { turnStart } }, isAsked, jab));
    });
  });

  it('shows once the action has started', () => {
    const afterAction = (ctx) => void ctx.ask('A');
    const { battle } = skirmish({
      ...rules,
      planning,
      resources: { mana: { size: 4, refill: 'never' } },
      hooks: { afterAction },
    });
    battle.runRound();
    battle.declare('B', { feat: 'cast' });
    for (const id of ['A', 'B', 'C']) battle.commit(id);
    battle.runRound();
    expect(battle.view('red').state).toEqual({ mana: 2, budget: 2 });
  });
});
