import { describe, expect, test } from 'vitest';
import { smallBattle } from '../support/battles.js';

describe('an attack of 328 gets half again from an item, and is then halved', () => {
  function tooltip(...effects) {
    const { battle } = smallBattle({
      effects: {
        band: { modify: { attack: (ctx, effect, value) => value * 1.5 } },
        burn: { layer: 1, modify: { attack: (ctx, effect, value) => value / 2 } },
        banner: {
          scope: 'all',
          modify: { attack: (ctx, effect, value, { near }) => value + (near ? 8 : 0) },
        },
        boots: { modify: { speed: (ctx, effect, value) => value * 2 } },
      },
      hooks: { battleStart: (ctx) => effects.forEach(([kind, on]) => ctx.addEffect({ kind, on })) },
    });
    battle.runRound();
    const args = ['attack', 'A', 328, { near: false }];
    const steps = battle.query('A', (ctx) => ctx.statSteps(...args));
    expect(battle.query('A', (ctx) => ctx.stat(...args))).toBe(steps.at(-1)?.value ?? 328);
    return steps.map(({ effect, value }) => `${effect.kind} ${value}`);
  }

  test('a tooltip lists 492 and 246, each with its effect, whichever came first', () => {
    expect(tooltip(['band', 'A'], ['burn', 'A'])).toEqual(['band 492', 'burn 246']);
    expect(tooltip(['burn', 'A'], ['band', 'A'])).toEqual(['band 492', 'burn 246']);
  });

  test('two of a kind are two steps', () => {
    expect(tooltip(['burn', 'A'], ['burn', 'A'])).toEqual(['burn 164', 'burn 82']);
  });

  test("another's aura is listed, even when it changes nothing", () => {
    expect(tooltip(['banner', 'B'], ['band', 'A'])).toEqual(['banner 328', 'band 492']);
  });

  test('other stats and other actors are left out', () => {
    expect(tooltip(['boots', 'A'], ['burn', 'B'])).toEqual([]);
  });
});

const kinds = (battle) =>
  battle.query('C', (ctx) => [...'ABC'].flatMap((id) => ctx.effects(id).map(({ kind }) => kind)));

test.each([
  ['runs out', () => {}],
  ['is removed', (ctx) => ctx.removeEffect(ctx.effects('A')[0].id)],
  ['loses its bearer', (ctx) => ctx.leave('A')],
])('linked effects end when the one that holds them %s', (how, run) => {
  const { battle } = smallBattle({
    effects: {
      blessed: {},
      focus: { expire: (ctx, { data }) => data.forEach((id) => ctx.removeEffect(id)) },
    },
    hooks: {
      battleStart(ctx) {
        const data = ['B', 'C'].map((on) => ctx.addEffect({ kind: 'blessed', on }));
        ctx.addEffect({
          kind: 'focus',
          on: 'A',
          data,
          until: { at: 'roundEnd', count: how === 'runs out' ? 2 : 9 },
        });
      },
    },
    feats: { disturb: { run } },
  });
  battle.runRound();
  expect(kinds(battle)).toEqual(['focus', 'blessed', 'blessed']);
  battle.declare('B', { feat: 'disturb' });
  battle.runRound();
  expect(kinds(battle)).toEqual([]);
});

test('an effect refreshes itself for as long as its bearer keeps acting', () => {
  const until = { at: 'turnEnd' };
  const { battle } = smallBattle({
    effects: { rage: { afterAction: (ctx, effect) => ctx.updateEffect(effect, { until }) } },
    hooks: { battleStart: (ctx) => ctx.addEffect({ kind: 'rage', on: 'A', until }) },
  });
  const after = [true, true, true, false].map((acts) => {
    if (acts) battle.declare('A', { feat: 'wait' });
    battle.runRound();
    return kinds(battle);
  });
  expect(after).toEqual([['rage'], ['rage'], ['rage'], []]);
});
