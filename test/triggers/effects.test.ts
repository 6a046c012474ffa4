import { describe, expect, test } from 'vitest';
import { casting, errorOf, log, MODES, playTo, TEAMS } from './battles.js';

const THIS_TURN = { at: 'turnEnd', count: 0 };

test.each(MODES)("scope 'side' hears the turns of its bearer's side (%s)", (_, mode) => {
  const effects = {
    banner: { scope: 'side', turnEnd: (ctx) => ctx.round === 2 && log(ctx, ctx.actor) },
  };
  const run = (ctx) => ctx.addEffect({ kind: 'banner', on: 'D' });
  expect(playTo(2, casting(run, { ...mode, effects }, { actors: TEAMS }))).toEqual(['B', 'D']);
});

describe('a ward for this turn', () => {
  const effects = { ward: { expire: (ctx) => log(ctx, 'gone') } };
  const hooks = { turnEnd: (ctx) => log(ctx, ctx.actor) };
  const ward = (ctx, on) => ctx.addEffect({ kind: 'ward', on, until: THIS_TURN });

  test.each(MODES)('is gone when this turn ends, whoever bears it (%s)', (_, mode) => {
    const run = (ctx) => ward(ctx, 'A') && ward(ctx, 'C');
    expect(playTo(1, casting(run, { ...mode, effects, hooks })).join()).toBe('A,gone,gone,B,C');
  });

  test.each([
    ['is delayed', (ctx) => ctx.delayTurn('A'), 'B,C,A,gone'],
    ['has an extra turn behind it', (ctx) => ctx.extraTurn('A'), 'A,gone,A,B,C'],
    ['loses its actor', (ctx) => ctx.leave('A'), 'A,gone,B,C'],
    ['has its actor benched', (ctx) => ctx.updateActor('A', { takesTurns: false }), 'A,gone,B,C'],
  ])('ends with a turn that %s', (_, edit, expected) => {
    const run = (ctx) =>
      ctx.effects('C').length || ctx.state.log.length || (ward(ctx, 'C') && edit(ctx));
    expect(playTo(1, casting(run, { effects, hooks })).join()).toBe(expected);
  });

  test.each([
    ['roundStart', 'A,gone,B,C'],
    ['turnStart', 'A,gone,B,gone,C,gone'],
    ['turnEnd', 'A,gone,B,gone,C,gone'],
  ])('may start in a %s hook', (name, expected) => {
    const hook = (ctx) => ward(ctx, 'A') && hooks[name]?.(ctx);
    expect(
      playTo(
        1,
        casting(() => {}, { effects, hooks: { ...hooks, [name]: hook } }),
      ).join(),
    ).toBe(expected);
  });

  test("with no turn running, it ends with the bearer's next turn", () => {
    const rules = { effects, hooks: { ...hooks, roundStart: (ctx) => ward(ctx, 'C') } };
    expect(
      playTo(
        1,
        casting(() => {}, rules),
      ).join(),
    ).toBe('A,B,C,gone');
  });

  test('may start in a follow-up of a turnEnd hook', () => {
    const feats = { ward: { run: (ctx) => ward(ctx, 'C') } };
    const turnEnd = (ctx) =>
      hooks.turnEnd(ctx) ?? (ctx.actor === 'A' && ctx.followUp({ feat: 'ward' }));
    expect(
      playTo(
        1,
        casting(() => {}, { effects, feats, hooks: { turnEnd } }),
      ).join(),
    ).toBe('A,gone,B,C');
  });
});

describe('ctx.updateEffect', () => {
  const effects = { burn: { roundEnd: (ctx, effect) => log(ctx, ctx.round, effect.data) } };

  test.each(MODES)('stacks and refreshes in place (%s)', (_, mode) => {
    const run = (ctx) => {
      ctx.addEffect({ kind: 'burn', on: 'B', data: 1, until: { at: 'turnEnd' } });
      ctx.addEffect({ kind: 'burn', on: 'B', data: 9, until: { at: 'roundEnd' } });
      ctx.updateEffect(ctx.effects('B')[0], { data: 2, until: { at: 'roundEnd', count: 2 } });
    };
    const game = casting(run, { ...mode, effects });
    const changes = [];
    game.battle.on('effectChanged', ({ effect }) => changes.push([effect.id, effect.until.count]));
    expect(playTo(3, game)).toEqual(['1 2', '1 9', '2 2']);
    expect(changes).toEqual([[1, 2]]);
  });

  test('keeps what is not given, and gives false for an effect that has ended', () => {
    const run = (ctx) => {
      ctx.addEffect({ kind: 'burn', on: 'A', data: 1, until: { at: 'roundEnd', count: 2 } });
      const id = ctx.addEffect({ kind: 'burn', on: 'A' });
      const [kept, ended] = ctx.effects('A');
      ctx.removeEffect(id);
      log(ctx, ctx.updateEffect(kept, { data: 0 }), ctx.updateEffect(ended, { data: 5 }));
    };
    expect(playTo(3, casting(run, { effects }))).toEqual(['true false', '1 0', '2 0']);
  });

  test('a refresh in its own roundEnd hook does not count that end', () => {
    const roundEnd = (ctx, effect) => {
      log(ctx, ctx.round);
      if (ctx.round === 1) ctx.updateEffect(effect, { until: { at: 'roundEnd' } });
    };
    const run = (ctx) => ctx.addEffect({ kind: 'burn', on: 'A', until: { at: 'roundEnd' } });
    expect(playTo(3, casting(run, { effects: { burn: { roundEnd } } }))).toEqual(['1', '2']);
  });

  test('a refreshed effect still ends with its source', () => {
    const run = (ctx) => {
      ctx.addEffect({ kind: 'burn', on: 'B', endsWithSource: true });
      ctx.updateEffect(ctx.effects('B')[0], { until: { at: 'turnEnd', count: 5 } });
      ctx.leave('A');
      log(ctx, ctx.effects('B').length);
    };
    expect(playTo(1, casting(run, { effects }))).toEqual(['0']);
  });

  test('a bad duration leaves the data as it was', () => {
    const run = (ctx) => {
      ctx.addEffect({ kind: 'burn', on: 'A', data: 1 });
      ctx.updateEffect(ctx.effects('A')[0], { data: 2, until: { at: 'dusk' } });
    };
    const { battle } = casting(run, { effects });
    expect(errorOf(battle).message).toContain('until.at');
    expect(battle.actorInfo('A').effects[0].data).toBe(1);
  });
});
