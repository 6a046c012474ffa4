import { byInitiative, LimitError, RuleError } from 'roundkeeper';
import { describe, expect, test } from 'vitest';
import { ofType, smallBattle, turnsOf } from '../support/battles.js';

const wait = { feat: 'wait' };

function caught(run) {
  try {
    run();
  } catch (error) {
    return error;
  }
}

describe('a rule that throws', () => {
  const boom = new Error('boom');
  const once = () => {
    let thrown = false;
    return () => {
      if (thrown) return true;
      thrown = true;
      throw boom;
    };
  };

  test('drops its action with what it queued, and keeps its changes', () => {
    const bad = {
      *run(ctx) {
        ctx.state.log.push('before');
        ctx.followUp(wait);
        ctx.enqueue(wait, 'B');
        yield 'cue';
        throw boom;
      },
    };
    const { battle, events } = smallBattle({ feats: { bad } });
    battle.declare('A', { feat: 'bad' });
    const kept = battle.declare('A', wait);
    const error = caught(() => battle.runRound());
    expect(error).toBeInstanceOf(RuleError);
    expect(error).toMatchObject({ round: 1, actor: 'A', action: { feat: 'bad' }, cause: boom });
    expect(battle.runRound()).toBe('roundEnd');
    expect(battle.state.log).toEqual(['before']);
    expect(ofType(events, 'actionDropped').map((event) => event.reason)).toEqual([
      'failed',
      'failed',
      'failed',
    ]);
    expect(ofType(events, 'actionEnd')).toMatchObject([{ id: kept }]);
  });

  const hooks = ['roundStart', 'turnStart', 'beforeAction', 'afterAction', 'turnEnd', 'roundEnd'];
  test.each([
    ...hooks.map((hook) => [hook, (fail) => ({ hooks: { [hook]: fail } })]),
    ['canRun', (fail) => ({ feats: { wait: { canRun: fail, run() {} } } })],
    [
      'retarget',
      (fail) => ({
        feats: {
          wait: { run: (ctx) => ctx.followUp({ feat: 'x', target: 1 }) },
          x: { targeted: true, canRun: () => false, retarget: fail, run() {} },
        },
      }),
    ],
    ['score', (fail) => ({ order: byInitiative({ score: () => +fail() }) })],
    ['ai', (fail) => ({ ai: () => fail() && [] })],
  ])('%s: the round can be finished, with no turn lost', (name, rules) => {
    const { battle, events } = smallBattle(rules(once()));
    const id = battle.declare('A', wait);
    const error = caught(() => battle.runRound());
    expect(error).toMatchObject({
      name: 'RuleError',
      cause: boom,
      message: expect.stringContaining(name),
    });
    expect([battle.runRound(), battle.round]).toEqual(['roundEnd', 1]);
    expect(turnsOf(events).sort()).toEqual(['A', 'B', 'C']);
    expect(ofType(events, 'turnEnd')).toHaveLength(3);
    expect(
      events.filter((event) => event.id === id && /End|Dropped/.test(event.type)),
    ).toHaveLength(1);
  });

  test.each([
    [{ feats: { wait: { run: () => Promise.reject(boom) } } }, /cannot be async/],
    [
      {
        feats: {
          wait: {
            *run() {
              yield Promise.resolve();
            },
          },
        },
      },
      /cannot be async/,
    ],
    [{ hooks: { turnStart: () => Promise.resolve() } }, /cannot be async/],
    [{ hooks: { roundStart: (ctx) => ctx.actor } }, /no ctx.actor.*ctx.actors\(\)/],
    [{ hooks: { roundEnd: (ctx) => ctx.followUp(wait) } }, /name the actor/],
    [{ order: byInitiative({ score: () => NaN }) }, /score must be a finite number/],
  ])('JavaScript callers are told what to write instead (%#)', (rules, message) => {
    const { battle } = smallBattle(rules);
    battle.declare('A', wait);
    expect(() => battle.runRound()).toThrow(message);
  });

  test('neither a kept ctx nor the battle can be used out of place', () => {
    let kept;
    const run = (ctx) => ((kept = ctx), battle.leave('B'));
    const { battle } = smallBattle({ feats: { wait: { run } } });
    battle.declare('A', wait);
    expect(() => battle.runRound()).toThrow(/through ctx/);
    expect(() => kept.leave('B')).toThrow(/only while its rule runs/);
  });
});

describe('an endless loop', () => {
  const other = (ctx) => (ctx.actor === 'A' ? 'B' : 'A');
  test.each([
    ['follow-ups', (ctx) => ctx.followUp({ feat: 'loop' })],
    [
      'branching follow-ups',
      (ctx) => [ctx.followUp({ feat: 'loop' }), ctx.followUp({ feat: 'loop' })],
    ],
    ['enqueues', (ctx) => ctx.enqueue({ feat: 'loop' })],
    ['summons', (ctx) => (ctx.join(ctx.actionId), ctx.enqueue({ feat: 'loop' }, ctx.actionId))],
    [
      'delays',
      (ctx) => (
        ctx.delayTurn(ctx.actor, { after: other(ctx) }),
        ctx.enqueue({ feat: 'loop' }, other(ctx))
      ),
    ],
    ['schedules', (ctx) => ctx.schedule({ feat: 'loop' }, { after: 0 })],
    [
      'cues',
      function* () {
        for (;;) yield 'again';
      },
    ],
  ])('of %s names its feat, and the round can be finished', (_, run) => {
    const { battle } = smallBattle({ feats: { loop: { run } }, limits: { steps: 20_000 } });
    battle.declare('A', { feat: 'loop' });
    const error = caught(() => battle.runRound());
    expect(error).toBeInstanceOf(LimitError);
    expect(error).toMatchObject({ feats: ['loop'], message: expect.stringContaining('"loop"') });
    expect([battle.runRound(), battle.round]).toEqual(['roundEnd', 1]);
  });

  test('names the feats in it, not those that led to it', () => {
    const to = (feat) => ({ run: (ctx) => ctx.followUp({ feat }) });
    const { battle } = smallBattle({
      feats: { start: to('damage'), damage: to('draw'), draw: to('damage') },
    });
    battle.declare('A', { feat: 'start' });
    expect(caught(() => battle.runRound()).feats.sort()).toEqual(['damage', 'draw']);
  });

  test.each([
    [{ hooks: { turnEnd: (ctx) => ctx.extraTurn(ctx.actor) } }, /turnEnd/],
    [
      { planning: 'onTurn', budget: 1, ai: () => [wait], feats: { wait: { cost: 0, run() {} } } },
      /"wait", ai/,
    ],
  ])('through a hook or the ai names it (%#)', (rules, message) => {
    const { battle } = smallBattle({ ...rules, limits: { steps: 100 } }, { actors: ['A'] });
    expect(() => battle.runRound()).toThrow(message);
  });

  test('of summons into an open side can be left behind', () => {
    const run = (ctx) => ctx.join({ id: ctx.actionId, side: 'A' });
    const ai = (ctx) => (ctx.actor === 'B' ? [] : [{ feat: 'call' }, { feat: 'call' }]);
    const { battle } = smallBattle(
      { planning: 'onTurn', ai, feats: { call: { run } }, limits: { steps: 50 } },
      { actors: ['A', 'B'] },
    );
    expect(() => battle.runRound()).toThrow(LimitError);
    expect(battle.runRound()).toBe('roundEnd');
  });

  test('costs a delayed bystander nothing', () => {
    const feats = {
      hold: { run: (ctx) => ctx.delayTurn('A') },
      loop: { run: (ctx) => ctx.followUp({ feat: 'loop' }) },
    };
    const { battle, events } = smallBattle({ feats, limits: { steps: 50 } });
    battle.declare('A', { feat: 'hold' });
    const id = battle.declare('A', wait);
    battle.declare('B', { feat: 'loop' });
    expect(() => battle.runRound()).toThrow(LimitError);
    battle.runRound();
    expect(ofType(events, 'actionEnd').at(-1).id).toBe(id);
  });

  test.each([
    ['a round hook', (ctx, chain, id) => ctx.followUp(chain, id)],
    ['the last round', (ctx, chain, actor) => ctx.schedule(chain, { after: 1, actor })],
  ])('is not confused with many short chains from %s', (_, start) => {
    const chain = {
      run: (ctx, { left }) => left && ctx.followUp({ feat: 'chain', left: left - 1 }),
    };
    const roundEnd = (ctx) =>
      ctx.round === 1 && ctx.actors().forEach((id) => start(ctx, { feat: 'chain', left: 5 }, id));
    const actors = Array.from({ length: 100 }, (_, id) => id);
    const rules = {
      planning: 'simultaneous',
      ai: () => [wait],
      feats: { chain },
      hooks: { roundEnd },
      limits: { steps: 10 },
    };
    const { battle, events } = smallBattle(rules, { actors });
    expect([battle.runRound(), battle.runRound()]).toEqual(['roundEnd', 'roundEnd']);
    expect(ofType(events, 'actionEnd')).toHaveLength(800);
  });

  test('is not confused with a large honest round', () => {
    const blast = {
      run(ctx) {
        for (let i = 0; i < 200; i++) ctx.followUp({ feat: 'burn' });
      },
    };
    const burn = {
      *run() {
        yield 'flame';
      },
    };
    const actors = Array.from({ length: 100 }, (_, id) => id);
    const { battle, events } = smallBattle(
      { feats: { blast, burn }, ai: () => [{ feat: 'blast' }], limits: { steps: 10 } },
      { actors },
    );
    for (let i = 0; i < 50; i++) battle.declare(0, { feat: 'blast' });
    expect(battle.runRound()).toBe('roundEnd');
    expect(ofType(events, 'cue')).toHaveLength(149 * 200);
  });
});
