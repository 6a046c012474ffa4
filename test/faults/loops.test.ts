import { Battle, byCharge, byInitiative, bySides, defineRules, LimitError } from 'roundkeeper';
import { describe, expect, it } from 'vitest';
import { finishRound, PLANNINGS } from '../support/battles.js';
import { COPIES, inFormat1 } from './copies.js';

const crowd = (length) => Array.from({ length }, (_, id) => id);

/**
 * Actor 0 starts `go` in its first turn. Rules call `spend(ctx)` for each piece of work, which
 * gives up past `most`, so that a loop that the guard misses fails its test and not the run.
 */
function game(actors, most, make, more = {}) {
  const spend = (ctx, work = 1) => {
    if ((ctx.state.work += work) > most) throw new Error('The guard let the loop run on');
  };
  const { hooks, ...rest } = make(spend);
  const rules = defineRules({
    ...rest,
    ...more,
    hooks: {
      ...hooks,
      turnStart(ctx) {
        if (ctx.actor === 0 && !ctx.state.begun++) ctx.enqueue({ feat: 'go' });
        hooks?.turnStart?.(ctx);
      },
    },
  });
  const open = (options) =>
    new Battle(rules, { seed: 1, state: { work: 0, begun: 0 }, actors: crowd(actors), ...options });
  return { rules, open, battle: open() };
}

function errorOf(battle) {
  try {
    finishRound(battle);
  } catch (error) {
    return error;
  }
}

function expectLimit(battle) {
  const error = errorOf(battle);
  expect(error?.cause).toBeUndefined();
  expect(error).toBeInstanceOf(LimitError);
  return error;
}

/** Each `go` queues one more for everyone, by `queue`. */
const fanOut = (queue) => (spend) => ({
  feats: {
    go: {
      run(ctx) {
        for (const id of ctx.actors()) {
          spend(ctx);
          queue(ctx, id);
        }
      },
    },
  },
});
const blasts = fanOut((ctx, id) => ctx.followUp({ feat: 'go' }, id));

/** Two actors trade blows, and each blow leaves one more effect. */
const blows = (spend) => ({
  effects: { bleed: { afterAction() {} } },
  feats: {
    go: {
      run(ctx) {
        spend(ctx);
        ctx.addEffect({ kind: 'bleed', on: 1 - ctx.actor });
        ctx.followUp({ feat: 'go' }, 1 - ctx.actor);
      },
    },
  },
});

describe('at the default limits, an endless loop ends in a LimitError', () => {
  it('when each blast sets off 60 more, and the round can then be finished', () => {
    const { battle } = game(60, 1_000_000, blasts);
    expect(expectLimit(battle).feats).toEqual(['go']);
    expect(finishRound(battle)).toBe('roundEnd');
  });

  it.each([
    ['its own list', (ctx) => ctx.enqueue({ feat: 'go' })],
    ['what is due now', (ctx, actor) => ctx.schedule({ feat: 'go' }, { after: 0, actor })],
  ])('when each action adds 60 to the end of %s', (_, queue) => {
    const { battle } = game(60, 1_000_000, fanOut(queue));
    expect(expectLimit(battle).feats).toEqual(['go']);
    expect(finishRound(battle)).toBe('roundEnd');
  });

  it('when each action schedules 60 for later and goes on', () => {
    const timers = fanOut((ctx, id) => ctx.schedule({ feat: 'go' }, { after: id }));
    expectLimit(game(60, 1_000_000, timers).battle);
  });

  it('when each turn grants 60 more', () => {
    const turns = (spend) => ({
      feats: { go: { run() {} } },
      hooks: {
        turnEnd(ctx) {
          spend(ctx, 60);
          for (const id of ctx.actors()) ctx.extraTurn(id);
        },
      },
    });
    expectLimit(game(60, 1_000_000, turns).battle);
  });

  it('when each blow adds an effect that every later action visits', () => {
    const watched = (spend) => ({
      ...blows(spend),
      effects: { bleed: { afterAction: (ctx) => spend(ctx) } },
    });
    expectLimit(game(2, 20_000_000, watched).battle);
  });

  it('when each blow adds an effect that nothing visits', () => {
    const unwatched = (spend) => ({ ...blows(spend), effects: { bleed: {} } });
    expectLimit(game(2, 110_000, unwatched).battle);
  });

  it('when each summon rolls initiative and summons the next', () => {
    const summons = (spend) => ({
      order: byInitiative({ score: (ctx) => ctx.random.roll('d20') }),
      ai: () => [{ feat: 'go' }],
      feats: {
        go: {
          run(ctx) {
            spend(ctx);
            ctx.join(ctx.state.work, { late: 'next' });
          },
        },
      },
    });
    expectLimit(game(1, 100_010, summons).battle);
  });
});

describe('a loop that stacks effects', () => {
  // Counting steps alone, it would run for 100,000 blows.
  const stacking = (more) => game(2, 20_000, blows, more);
  const SETUPS = [
    ...PLANNINGS.flatMap((planning) => [
      ['byInitiative', planning, byInitiative({ score: (ctx) => -ctx.actor })],
      ['bySides', planning, bySides()],
      ['alternating sides', planning, bySides({ activation: 'alternate' })],
    ]),
    ...['free', 'onTurn'].map((planning) => ['byCharge', planning, byCharge({ speed: () => 20 })]),
  ];

  it.each(SETUPS)('is weighed under %s and %s', (_, planning, order) => {
    const { battle } = stacking({ order, planning });
    expectLimit(battle);
    expect(finishRound(battle)).toBe('roundEnd');
  });

  it.each(Object.keys(COPIES))('is broken at the same point in %s from its middle', (name) => {
    const { rules, open } = stacking();
    const [straight, stepped] = [open(), open()];
    expectLimit(straight);
    while (stepped.state.work < straight.state.work / 2) stepped.step();
    const copy = COPIES[name](rules, stepped);
    expectLimit(copy);
    for (const battle of [straight, copy]) finishRound(battle);
    expect([copy.state, copy.checksum()]).toEqual([straight.state, straight.checksum()]);
  });

  it('is broken at the same point in a replay', () => {
    const { rules, open } = stacking();
    const battle = open({ record: true });
    expectLimit(battle);
    finishRound(battle);
    const replay = Battle.replay(rules, battle.recording());
    expectLimit(replay);
    while (replay.replaying) replay.runRound();
    expect(replay.checksum()).toBe(battle.checksum());
  });

  it('is counted in steps alone in a battle from format 1, and in its copies', () => {
    const { rules, battle } = stacking({ limits: { steps: 5000 } });
    const old = Battle.load(rules, inFormat1(battle));
    for (const each of [...Object.values(COPIES).map((copy) => copy(rules, old)), old]) {
      expectLimit(each);
      expect(each.state.work).toBe(5000);
    }
    expectLimit(battle);
    expect(battle.state.work).toBeLessThan(5000);
  });
});

describe('at the default limits, a large honest round passes', () => {
  const hit = (spend) => ({ run: (ctx) => spend(ctx) });
  function workOf(actors, make) {
    const { battle } = game(actors, Infinity, make);
    expect(battle.runRound()).toBe('roundEnd');
    return battle.state.work;
  }

  it('when 400 actors each hit all', () => {
    const volleys = (spend) => ({
      hooks: { turnStart: (ctx) => void (ctx.actor && ctx.enqueue({ feat: 'go' })) },
      feats: {
        go: { run: (ctx) => ctx.actors().forEach((id) => ctx.followUp({ feat: 'hit' }, id)) },
        hit: hit(spend),
      },
    });
    expect(workOf(400, volleys)).toBe(400 * 400);
  });

  it('when one action queues 300,000', () => {
    const storm = (spend) => ({
      feats: {
        go: { run: (ctx) => crowd(300_000).forEach(() => ctx.followUp({ feat: 'hit' })) },
        hit: hit(spend),
      },
    });
    expect(workOf(1, storm)).toBe(300_000);
  });

  it('when a chain ends just short of the limit', () => {
    const chain = (spend) => ({
      feats: {
        go: {
          run(ctx) {
            spend(ctx);
            if (ctx.state.work < 99_000) ctx.followUp({ feat: 'go' });
          },
        },
      },
    });
    expect(workOf(1, chain)).toBe(99_000);
  });

  it('when 200 barrels set each other off, and each hits all', () => {
    const barrels = (spend) => ({
      feats: {
        go: {
          run(ctx) {
            for (const id of ctx.actors()) ctx.followUp({ feat: 'hit' }, id);
            if (ctx.has(ctx.actor + 1)) ctx.followUp({ feat: 'go' }, ctx.actor + 1);
          },
        },
        hit: hit(spend),
      },
    });
    expect(workOf(200, barrels)).toBe(200 * 200);
  });

  it('when 1,000 auras watch a chain of 1,000 actions', () => {
    const auras = (spend) => ({
      effects: { aura: { scope: 'all', afterAction: (ctx) => spend(ctx) } },
      hooks: {
        roundStart: (ctx) => ctx.actors().forEach((on) => ctx.addEffect({ kind: 'aura', on })),
      },
      feats: {
        go: {
          run: (ctx) =>
            void (ctx.has(ctx.actor + 1) && ctx.followUp({ feat: 'go' }, ctx.actor + 1)),
        },
      },
    });
    expect(workOf(1000, auras)).toBe(1000 * 1000);
  });

  it('when 3,000 actors each summon one that acts at once', () => {
    const summons = (spend) => ({
      order: byInitiative({ score: (ctx) => ctx.random.roll('d20') }),
      feats: { go: { run() {} } },
      hooks: {
        turnEnd(ctx) {
          spend(ctx);
          if (ctx.actor < 3000) ctx.join(ctx.actor + 3000, { late: 'next' });
        },
      },
    });
    expect(workOf(3000, summons)).toBe(6000);
  });
});
