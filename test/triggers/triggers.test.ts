import { LimitError, RuleError } from 'roundkeeper';
import { describe, expect, test } from 'vitest';
import { casting, errorOf, log, MODES, playTo, TEAMS } from './battles.js';

const hears = { triggers: { hit: (ctx, effect) => log(ctx, effect.kind, effect.on, ctx.actor) } };
const add = (ctx, on, ...kinds) => kinds.map((kind) => ctx.addEffect({ kind, on }));

describe('ctx.trigger', () => {
  test.each(MODES)('changes its data at once, and its follow-ups play later (%s)', (_, mode) => {
    const effects = {
      armour: { triggers: { hit: (ctx, effect, hit) => (hit.amount -= 2) } },
      thorns: { triggers: { hit: (ctx) => ctx.followUp({ feat: 'say', text: 'pricks' }) } },
    };
    const run = (ctx) => {
      add(ctx, 'B', 'thorns', 'armour');
      log(ctx, ctx.trigger('hit', 'B', { amount: 5 }).amount, ctx.actor);
    };
    expect(playTo(1, casting(run, { ...mode, effects }))).toEqual(['3 A', 'B pricks']);
  });

  test('reaches the bearer, its side or all, by scope', () => {
    const effects = {
      own: hears,
      side: { ...hears, scope: 'side' },
      all: { ...hears, scope: 'all' },
    };
    const run = (ctx) => {
      add(ctx, 'A', 'all', 'own', 'side');
      for (const id of 'ABC') ctx.trigger('hit', id);
    };
    expect(playTo(1, casting(run, { effects }, { actors: TEAMS }))).toEqual([
      ...['all A A', 'own A A', 'side A A'],
      'all A B',
      ...['all A C', 'side A C'],
    ]);
  });

  test('is not heard by an effect that it adds or removes', () => {
    const purge = (ctx) => {
      ctx.removeEffect(ctx.effects('A')[1].id);
      add(ctx, 'A', 'young');
    };
    const effects = { purge: { triggers: { hit: purge } }, old: hears, young: hears, last: hears };
    const run = (ctx) => {
      add(ctx, 'A', 'purge', 'old', 'last');
      ctx.trigger('hit', 'A');
    };
    expect(playTo(1, casting(run, { effects }))).toEqual(['last A A']);
  });

  test('one that throws loses only what it queued', () => {
    const speak = (ctx, effect) => ctx.followUp({ feat: 'say', text: effect.kind });
    const fail = (ctx, effect) => {
      speak(ctx, effect);
      throw new Error('Cracked');
    };
    const effects = { bad: { triggers: { hit: fail } }, good: { triggers: { hit: speak } } };
    const run = (ctx) => {
      ctx.followUp({ feat: 'say', text: 'own' });
      add(ctx, 'B', 'bad', 'good');
      ctx.trigger('hit', 'B');
      log(ctx, 'goes on');
    };
    const { battle } = casting(run, { effects });
    const error = errorOf(battle);
    expect(error).toBeInstanceOf(RuleError);
    expect(error.message).toContain('effects.bad.triggers.hit');
    battle.runRound();
    expect(battle.state.log).toEqual(['goes on', 'A own', 'B good']);
  });

  test('an aura of its side hears of an actor that has just left', () => {
    const run = (ctx) => {
      add(ctx, 'D', 'grief');
      ctx.leave('B');
      ctx.trigger('hit', 'B');
    };
    const effects = { grief: { ...hears, scope: 'side' } };
    expect(playTo(1, casting(run, { effects }, { actors: TEAMS }))).toEqual(['grief D B']);
  });

  const nested = (depth, width) => {
    const echo = (ctx, effect, level) => {
      log(ctx, level);
      for (let i = 0; i < width && level < depth; i++) ctx.trigger('hit', 'A', level + 1);
    };
    const run = (ctx) => add(ctx, 'A', 'echo') && ctx.trigger('hit', 'A', 1);
    return casting(run, { effects: { echo: { triggers: { hit: echo } } } }).battle;
  };

  test('nests 100 deep', () => {
    const battle = nested(100, 1);
    expect(battle.runRound()).toBe('roundEnd');
    expect(battle.state.log).toHaveLength(100);
  });

  test.each([
    [101, 1],
    [Infinity, 2],
  ])('stops at depth %s with %s branches, and the round goes on', (depth, width) => {
    const battle = nested(depth, width);
    const error = errorOf(battle);
    expect(error).toBeInstanceOf(LimitError);
    expect(error.message).toContain('effects.echo.triggers.hit');
    expect(battle.state.log).toHaveLength(100);
    expect(battle.runRound()).toBe('roundEnd');
  });

  test('a name that every object inherits finds nothing', () => {
    const run = (ctx) => {
      add(ctx, 'A', 'own');
      log(ctx, ctx.trigger('constructor', 'A', 1), ctx.stat('valueOf', 'A', 2));
    };
    const effects = { own: { ...hears, modify: {} } };
    expect(playTo(1, casting(run, { effects }))).toEqual(['1 2']);
  });
});

describe('ctx.stat', () => {
  const effects = {
    twice: { layer: 1, scope: 'side', modify: { might: (ctx, effect, value) => value * 2 } },
    digit: { modify: { might: (ctx, effect, value) => value * 10 + effect.data } },
    base: { layer: -1, modify: { might: (ctx, effect, value, detail) => detail } },
  };

  test('folds by layer and then by age, whatever effectOrder says', () => {
    const run = (ctx) => {
      add(ctx, 'C', 'twice');
      for (const data of [2, 3]) ctx.addEffect({ kind: 'digit', on: 'A', data });
      add(ctx, 'A', 'base');
      log(ctx, ...[...'ABC'].map((id) => ctx.stat('might', id, 7, 1)));
    };
    const rules = { effects, effectOrder: (ctx, effect) => effect.id };
    expect(playTo(1, casting(run, rules, { actors: TEAMS }))).toEqual(['246 7 14']);
  });

  test('works in queries', () => {
    const { battle } = casting((ctx) => add(ctx, 'A', 'twice'), {
      effects,
      budget: (ctx) => ctx.stat('might', ctx.actor, 3),
    });
    battle.runRound();
    expect(['A', 'B'].map((id) => battle.actorInfo(id).budget)).toEqual([6, 3]);
  });

  test('a modifier reads for the actor asked about, and has no dice or edits', () => {
    const might = (ctx) => +(ctx.actor === 'B' && !ctx.random && !ctx.leave);
    const run = (ctx) => add(ctx, 'C', 'aura') && log(ctx, ctx.stat('might', 'B', 0), ctx.actor);
    const aura = { scope: 'all', modify: { might } };
    expect(playTo(1, casting(run, { effects: { aura } }))).toEqual(['1 A']);
  });

  test('nests 100 deep, and no more', () => {
    const might = (ctx, effect, value, left) =>
      left ? ctx.stat('might', 'A', value + 1, left - 1) : value;
    const run = (ctx) => {
      add(ctx, 'A', 'mirror');
      log(ctx, ctx.stat('might', 'A', 1, 99));
      ctx.stat('might', 'A', 1, 100);
    };
    const { battle } = casting(run, { effects: { mirror: { modify: { might } } } });
    const error = errorOf(battle);
    expect(error).toBeInstanceOf(LimitError);
    expect(error.message).toContain('effects.mirror.modify.might');
    expect(battle.state.log).toEqual(['100']);
    expect(battle.runRound()).toBe('roundEnd');
  });
});

describe('effectOrder', () => {
  const tell = (ctx, effect) => log(ctx, effect.on);
  const burnAll = (until) => (ctx) => {
    for (const on of 'ABCD') ctx.addEffect({ kind: 'burn', on, until });
  };
  const speeds = { A: [0, 9], B: [1, 2], C: [1, 5], D: [1, 2] };

  test.each(MODES)('puts the highest first, and ties by age (%s)', (_, mode) => {
    const effects = { burn: { roundEnd: tell, expire: tell } };
    const effectOrder = (ctx, effect, moment) =>
      moment === 'expire' ? effect.id : speeds[ctx.actor];
    const game = casting(
      burnAll({ at: 'roundEnd' }),
      { ...mode, effects, effectOrder },
      { actors: TEAMS },
    );
    expect(playTo(1, game).join('')).toBe('CBDA' + 'DCBA');
  });

  test('orders triggers, and may roll dice', () => {
    const orders = [1, 2, 3, 4].map((seed) => {
      const run = (ctx) => burnAll()(ctx) ?? ctx.trigger('hit', 'A');
      const effects = { burn: { scope: 'all', triggers: { hit: tell } } };
      const effectOrder = (ctx, effect, moment) => (moment === 'hit' ? ctx.random.float() : 0);
      return playTo(1, casting(run, { effects, effectOrder }, { actors: TEAMS, seed })).join('');
    });
    expect(new Set(orders).size).toBeGreaterThan(1);
  });

  test('a bad score is an error, and its effect goes last', () => {
    const effectOrder = (ctx) => (ctx.actor === 'A' ? NaN : -5);
    const { battle } = casting(burnAll(), { effects: { burn: { roundEnd: tell } }, effectOrder });
    expect(errorOf(battle).message).toContain('effectOrder');
    expect(battle.state.log).toEqual(['B', 'C', 'A']);
  });

  test('one that reads a stat, whose modifier loops, is stopped', () => {
    const modify = { speed: (ctx) => ctx.stat('speed', ctx.actor, 1) };
    const effectOrder = (ctx) => ctx.stat('speed', ctx.actor, 1);
    const { battle } = casting(burnAll(), {
      effects: { burn: { roundEnd: tell, modify } },
      effectOrder,
    });
    expect(errorOf(battle)).toBeInstanceOf(LimitError);
  });
});

test.each([
  [(ctx) => ctx.trigger(7, 'A'), /name of a trigger/],
  [(ctx) => ctx.trigger('hit'), /actor of a trigger/],
  [(ctx) => ctx.trigger('text', 'A'), /triggers\.text.*function/],
  [(ctx) => ctx.trigger('pauses', 'A'), /cannot be a generator/],
  [(ctx) => ctx.trigger('later', 'A'), /triggers\.later/],
  [(ctx) => ctx.stat('might', 'A'), /base of stat "might"/],
  [(ctx) => ctx.stat('might', {}, 1), /actor of a stat/],
  [(ctx) => ctx.stat('nothing', 'A', 1), /modify\.nothing.*number/],
  [(ctx) => ctx.updateEffect(1, {}), /effect to update/],
  [(ctx) => ctx.updateEffect(ctx.effects('A')[0], { on: 'B' }), /"on"/],
  [(ctx) => ctx.addEffect({ kind: 'odd', on: 'A', until: { at: 'roundEnd', count: 0 } }), /count/],
  [(ctx) => ctx.followUp({ feat: 'wait' }, 'A', { lats: true }), /"lats"/],
  [(ctx) => ctx.updateActor('B', { side: null }), /side/],
  [(ctx) => ctx.updateActor('B', { side: 'A', takesTurns: 0 }), /takesTurns/],
])('%s is an error that names the cause', (call, message) => {
  const odd = {
    triggers: { text: 'ow', *pauses() {}, async later() {} },
    modify: { nothing() {} },
  };
  const { battle } = casting((ctx) => add(ctx, 'A', 'odd') && call(ctx), { effects: { odd } });
  expect(errorOf(battle).message).toMatch(message);
  expect(battle.actors('B')).toEqual(['B']);
  expect(battle.runRound()).toBe('roundEnd');
});
