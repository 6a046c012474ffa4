import { Battle, byLineup } from 'roundkeeper';
import { describe, expect, it } from 'vitest';
import { finishRound } from '../support/battles.js';
import { faultOf, left, log, logged, PASSES, playRound, reloaded, skirmish } from './support.js';

const cast = logged({ cost: { mana: 2 } });
const withMana = (mana, rules = {}, options = {}) =>
  skirmish({ resources: { mana }, ...rules, feats: { cast, ...rules.feats } }, options);

describe('amounts', () => {
  it('start full or at start, for each actor apart', () => {
    const { battle } = skirmish({
      resources: {
        mana: { size: (ctx) => (ctx.actor === 'A' ? 5 : 2), refill: 'never' },
        rage: { size: 9, start: (ctx) => ctx.actors().length, refill: 'never' },
      },
    });
    expect(battle.actorInfo('A').resources).toEqual({
      mana: { left: 5, size: 5 },
      rage: { left: 3, size: 9 },
    });
    expect(left(battle, 'B')).toBe(2);
    expect(battle.view('red').actors.map(({ resources }) => resources)).toEqual([
      battle.actorInfo('A').resources,
      undefined,
      undefined,
    ]);
  });

  it('let a rule join an actor and then write its state', () => {
    function run(ctx) {
      ctx.join({ id: 'D', side: 'red' });
      ctx.state.D = { mana: 7 };
    }
    const size = (ctx) => (ctx.actor === 'D' ? ctx.state.D.mana : 1);
    const { battle } = withMana({ size, refill: 'turnStart' }, { feats: { summon: { run } } });
    playRound(battle, { A: ['summon'] });
    expect(left(battle, 'D')).toBe(7);
  });

  it('follow their size until a feat reads them, and a query or a view fixes nothing', () => {
    const read = (ctx) => ctx.resource('A', 'mana');
    const { battle } = withMana(
      { size: (ctx) => 3 + ctx.round, refill: 'never' },
      {
        view: (_, __, ctx) => read(ctx),
        canDeclare: (ctx) => read(ctx) > 0,
        feats: { peek: { run: (ctx) => log(ctx, read(ctx)) } },
      },
    );
    const before = battle.checksum();
    expect([left(battle, 'A'), battle.view('red').state, battle.view('blue').state]).toEqual([
      3, 3, 3,
    ]);
    expect(battle.menu('A').length + battle.legalActions('A').length).toBe(6);
    expect(battle.checksum()).toBe(before);
    playRound(battle, { A: ['peek'] });
    playRound(battle, {});
    expect([left(battle, 'A'), left(battle, 'B')]).toEqual([4, 5]);
  });

  it('may be raised past the size, and stop at 0', () => {
    function run(ctx) {
      for (const amount of [4, -9, 0.1, 0.2]) {
        ctx.addResource('B', 'mana', amount);
        log(ctx, ctx.resource('B', 'mana'));
      }
      log(ctx, [
        ctx.addResource('A', 'mana', 0),
        ctx.addResource('Z', 'mana', 1),
        ctx.resource('Z', 'mana'),
      ]);
    }
    const { battle } = withMana({ size: 3, refill: 'never' }, { feats: { meddle: { run } } });
    playRound(battle, { A: ['meddle'] });
    expect(battle.state.log).toEqual([7, 0, 0.1, 0.3, [true, false, 0]]);
  });

  it('may be as large as any number', () => {
    const { battle, rules } = withMana({ size: Number.MAX_VALUE, refill: 'turnStart' });
    playRound(battle, { A: ['cast'] });
    expect(left(reloaded(rules, battle), 'A')).toBe(Number.MAX_VALUE);
  });

  it('start anew if a save lacks them, and are absent from a game without them', () => {
    const { battle } = skirmish({ stages: [{ name: 'main', planning: 'onTurn' }], budget: 2 });
    battle.runRound();
    battle.declare('A', { feat: 'wait' });
    const text = JSON.stringify([battle.save(), battle.actorInfo('A'), battle.view('red')]);
    expect(text).not.toMatch(/resources|refund|cutShort|repeats/);
    const { rules } = withMana(
      { size: 4, start: 1, refill: 'never' },
      { stages: [{ name: 'main', planning: 'onTurn' }] },
    );
    expect(left(reloaded(rules, battle), 'A')).toBe(1);
  });
});

describe('refills', () => {
  const MOMENTS = ['roundStart', 'turnStart', 'turnEnd', 'roundEnd'];
  const counter = (refill) => ({ size: 99, start: 0, gain: 1, refill });

  it.each(PASSES)('come before the hooks of their moment: $name', ({ pass }) => {
    const hook = (name) => (ctx) => {
      if (name.startsWith('round') || ctx.actor === 'A')
        ctx.state.log.push(`${name} ${MOMENTS.map((each) => ctx.resource('A', each)).join('')}`);
    };
    const { battle } = skirmish({
      ...pass,
      resources: Object.fromEntries(MOMENTS.map((name) => [name, counter(name)])),
      hooks: Object.fromEntries(MOMENTS.map((name) => [name, hook(name)])),
    });
    playRound(battle, {});
    expect(battle.state.log).toEqual([
      'roundStart 1000',
      'turnStart 1100',
      'turnEnd 1110',
      'roundEnd 1111',
    ]);
  });

  it.each([
    [{ start: 1 }, 4],
    [{ start: 9 }, 4],
    [{ start: 1, gain: 2 }, 3],
    [{ start: 3, gain: (ctx) => ctx.round + 1 }, 4],
    [{ start: 9, gain: 2 }, 9],
    [{ start: 1, refill: 'never' }, 1],
  ])('take %o, of size 4, to %i', (mana, after) => {
    const { battle } = withMana({ size: 4, refill: 'roundEnd', ...mana });
    battle.runRound();
    expect(left(battle, 'A')).toBe(after);
  });

  describe.each(['turnStart', 'turnEnd'])('at %s', (refill) => {
    it.each([
      ['a skipped turn', { hooks: { roundStart: (ctx) => void ctx.skipTurn('A') } }, 1],
      ['an extra turn', { hooks: { roundStart: (ctx) => void ctx.extraTurn('A') } }, 2],
      ['each stage', { stages: [{ name: 'move' }, { name: 'fire' }] }, 2],
      ['each place in a lineup', { order: byLineup({ lineup: () => ['A', 'B', 'A'] }) }, 2],
      [
        'a delayed turn once',
        { hooks: { turnStart: (ctx) => void (ctx.actor === 'A' && log(ctx, ctx.delayTurn('A'))) } },
        1,
      ],
    ])('count %s', (_, rules, count) => {
      const { battle } = withMana(counter(refill), rules);
      finishRound(battle);
      expect(battle.state.log).not.toContain(false);
      expect(left(battle, 'A')).toBe(count);
    });
  });
});

describe('mistakes are named', () => {
  const good = { size: 3, refill: 'never' };

  it.each([
    [{ ...good, size: -1 }, /resources\.mana\.size.*-1/],
    [{ ...good, size: Infinity }, /resources\.mana\.size/],
    [{ refill: 'never' }, /resources\.mana\.size/],
    [{ size: 3 }, /resources\.mana\.refill/],
    [{ size: 3, refill: 'turnstart' }, /resources\.mana\.refill.*turnStart/],
    [{ ...good, gain: 1 }, /resources\.mana\.gain/],
    [{ ...good, start: '2' }, /resources\.mana\.start/],
    [{ ...good, max: 1 }, /resources\.mana.*max/],
    [3, /resources\.mana/],
    [null, /resources\.mana/],
  ])('in the resource %o', (mana, message) => {
    expect(() => withMana(mana)).toThrow(message);
  });

  it.each([
    [{ manna: 1 }, /feats\.cast\.cost.*manna/],
    [{ mana: -1 }, /feats\.cast\.cost\.mana/],
    [{ mana: NaN }, /feats\.cast\.cost\.mana/],
    [{ budget: '1' }, /feats\.cast\.cost\.budget/],
    [[1], /feats\.cast\.cost/],
  ])('in the cost %o, fixed or worked out', (cost, message) => {
    expect(() => withMana(good, { feats: { cast: logged({ cost }) } })).toThrow(message);
    const { battle } = withMana(good, { feats: { cast: logged({ cost: () => cost }) } });
    const before = battle.checksum();
    expect(faultOf(() => battle.declare('A', { feat: 'cast' }))).toMatch(/cost.*cast|cast.*cost/);
    expect(battle.checksum()).toBe(before);
  });

  it('in rules that have no resources, or one called budget', () => {
    expect(() => skirmish({ feats: { cast } })).toThrow(/Without resources.*feats\.cast\.cost/);
    expect(() => skirmish({ resources: { budget: good } })).toThrow(/"budget"/);
    const { battle } = skirmish({ hooks: { roundStart: (ctx) => void ctx.resource('A', 'mana') } });
    expect(faultOf(() => battle.runRound())).toMatch(/no resource "mana"/);
  });

  it.each([
    [(ctx) => ctx.resource('A', 'manna'), /"mana".*"manna"|"manna".*"mana"/],
    [(ctx) => ctx.addResource('Z', 'manna', 1), /manna/],
    [(ctx) => ctx.addResource('A', 'mana', NaN), /amount.*NaN/],
  ])('in the call %s', (call, message) => {
    const { battle } = withMana(good, { hooks: { roundStart: (ctx) => void call(ctx) } });
    expect(faultOf(() => battle.runRound())).toMatch(message);
    expect(left(battle, 'A')).toBe(3);
  });

  it.each(['size', 'gain', 'start'])('in what %s gives, and play goes on', (key) => {
    const amount = (ctx) => (ctx.actor === 'B' ? undefined : 1);
    const { battle } = withMana({ size: 3, refill: 'turnStart', [key]: amount });
    expect(faultOf(() => battle.runRound())).toMatch(`resources.mana.${key}`);
    expect(battle.runRound()).toBe('roundEnd');
  });

  it.each([
    [(actor) => (actor.resources.mana = -1), /resources\.mana/],
    [(actor) => (actor.resources.mana = Infinity), /resources\.mana/],
    [(actor) => (actor.resources.gold = 1), /gold/],
    [(actor) => (actor.resources = [1]), /resources/],
    [(actor) => (actor.actions[0].refund.mana = '2'), /refund\.mana/],
  ])('in a save damaged by %s', (damage, message) => {
    const { battle, rules } = withMana(good);
    battle.declare('A', { feat: 'cast' });
    const saved = JSON.parse(JSON.stringify(battle.save()));
    damage(saved.actors[0]);
    expect(() => Battle.load(rules, saved)).toThrow(message);
  });
});
