import { byLineup, LimitError } from 'roundkeeper';
import { describe, expect, it } from 'vitest';
import { byTable, finishRound, ofType, turnsOf } from '../support/battles.js';
import { unpaired } from '../support/random-rules.js';
import { faultOf, log, logged, PASSES, playRound, reloaded, skirmish } from './support.js';

const JAB = { feat: 'jab' };
const halt = { run: (ctx) => void ctx.endRound() };
const feats = { halt, jab: logged() };
const inRoundOne = (ctx) => void (ctx.round <= 1 && ctx.endRound());
const [ROUNDS, CHARGE] = [false, true].map((is) =>
  PASSES.filter(({ name }) => name.startsWith('byCharge') === is),
);

describe('endRound', () => {
  it.each(ROUNDS)('leaves the rest out, and the next round is whole: $name', ({ pass, name }) => {
    const hooks = { roundEnd: (ctx) => log(ctx, 'end') };
    const { battle, rules, events } = skirmish({ ...pass, feats, hooks });
    battle.on('actionEnd', () =>
      expect(reloaded(rules, battle).checksum()).toBe(battle.checksum()),
    );
    expect(playRound(battle, { A: ['halt', 'jab'], B: ['jab', 'jab'] })).toBe('roundEnd');
    // B's first action is in the same beat.
    expect(battle.state.log).toEqual(name.startsWith('byBeats') ? ['B jab', 'end'] : ['end']);
    expect(battle.actors().flatMap((id) => battle.queued(id))).toEqual([]);
    events.length = 0;
    playRound(battle, { C: ['jab'] });
    expect(turnsOf(events).sort()).toEqual(['A', 'B', 'C']);
    expect(battle.state.log.slice(-2)).toEqual(['C jab', 'end']);
  });

  it.each(ROUNDS)(
    'works from every hook, under fog, with a save at each event: $name',
    ({ pass }) => {
      const early = ['battleStart', 'roundStart', ...(pass.stages ? ['stageStart'] : [])];
      for (const hook of [...early, 'turnStart', 'turnEnd']) {
        const fog = { actor: (_, id) => id !== 'C' };
        const { battle, rules, events } = skirmish({ ...pass, fog, hooks: { [hook]: inRoundOne } });
        battle.on('event', () => {
          const copy = reloaded(rules, battle);
          expect([copy.checksum(), copy.view('red')]).toEqual([
            battle.checksum(),
            battle.view('red'),
          ]);
        });
        expect(finishRound(battle)).toBe('roundEnd');
        expect(unpaired(events)).toEqual([]);
        const isBeat = (pass.stages?.[0] ?? pass).order.name === 'byBeats';
        if (early.includes(hook))
          expect([...turnsOf(events), ...ofType(events, 'request')]).toEqual([]);
        else if (!isBeat) expect(turnsOf(events)).toEqual(['A']);
      }
    },
  );

  it.each(CHARGE)('throws under $name', ({ pass }) => {
    const { battle } = skirmish({ ...pass, feats });
    expect(faultOf(() => playRound(battle, { A: ['halt'] }))).toMatch(/endRound.*byCharge/);
  });

  it('lets the action, its wait and its follow-ups finish, and says whether it did anything', () => {
    function* run(ctx) {
      ctx.followUp(JAB, 'C');
      yield* ctx.play({ feat: 'halt' });
      log(ctx, ctx.endRound());
      log(ctx, yield* ctx.choose('B', 'way', ['up']));
    }
    const hooks = {
      turnEnd: (ctx) => log(ctx, `${ctx.actor} ends`),
      roundEnd: (ctx) => log(ctx, ctx.endRound()),
    };
    const made = skirmish({ hooks, feats: { ...feats, plot: { waits: true, run } } });
    made.battle.declare('A', { feat: 'plot' });
    made.battle.runRound();
    const battle = reloaded(made.rules, made.battle);
    finishRound(battle);
    expect(battle.state.log).toEqual([false, ['up'], 'C jab', 'A ends', false]);
  });

  it('leaves later stages out, cancels their actions, and runs the end hooks', () => {
    const stages = [
      { name: 'move', feats: ['halt', 'jab'], plays: ['halt'] },
      { name: 'fire', feats: [], plays: ['jab'] },
    ];
    const hooks = { stageEnd: (ctx) => log(ctx, ctx.stage), roundEnd: (ctx) => log(ctx, 'end') };
    const { battle, events } = skirmish({ stages, feats, hooks });
    playRound(battle, { A: ['jab'], B: ['halt'] });
    expect(battle.state.log).toEqual(['move', 'end']);
    expect(ofType(events, 'actionDropped')).toMatchObject([{ actor: 'A', reason: 'cancelled' }]);
  });

  it('counts no durations, refills nothing and uses up no skip for a turn that it leaves out', () => {
    function battleStart(ctx) {
      ctx.addEffect({ kind: 'daze', on: 'B', until: { at: 'turnEnd' } });
      ctx.skipTurn('C');
    }
    const resources = { mana: { size: 1, start: 0, refill: 'turnStart' } };
    const { battle, events } = skirmish({
      feats,
      resources,
      effects: { daze: {} },
      hooks: { battleStart },
    });
    playRound(battle, { A: ['halt'] });
    expect(battle.actorInfo('B')).toMatchObject({
      effects: [{ kind: 'daze' }],
      resources: { mana: { left: 0 } },
    });
    expect(ofType(events, 'turnSkipped')).toEqual([]);
    playRound(battle, {});
    expect(ofType(events, 'turnSkipped')).toMatchObject([{ actor: 'C' }]);
  });

  it.each(['free', 'onTurn'])('ends a turn that was delayed, under %s', (planning) => {
    const delay = { run: (ctx) => void ctx.delayTurn('A') };
    const { battle, events } = skirmish({
      order: byTable({ A: 3, B: 2 }),
      planning,
      feats: { ...feats, delay },
    });
    playRound(battle, { A: ['delay', 'jab'], B: ['halt'] });
    expect([battle.state.log, turnsOf(events), unpaired(events)]).toEqual([[], ['A', 'B'], []]);
  });

  it('ends every open turn of a group, and an extra turn that an end hook adds never starts', () => {
    const order = byLineup({ lineup: () => [['A', 'B'], { pick: ['C'] }] });
    const hooks = { turnEnd: (ctx) => void ctx.extraTurn(ctx.actor) };
    const { battle, events } = skirmish({ order, planning: 'onTurn', feats, hooks });
    expect(playRound(battle, { A: ['halt'] })).toBe('roundEnd');
    expect([turnsOf(events), unpaired(events)]).toEqual([['A', 'B'], []]);
  });

  it.each(['ahead', 'simultaneous', 'onTurn'])('works from a timeout, under %s', (planning) => {
    const { battle, rules } = skirmish({
      planning,
      feats,
      deadline: { ticks: 1, onTimeout: inRoundOne },
    });
    battle.runRound();
    battle.tick();
    for (const each of [reloaded(rules, battle), battle]) expect(each.runRound()).toBe('roundEnd');
  });

  it('shows in a forecast at once', () => {
    const { battle } = skirmish({ feats });
    battle.declare('A', { feat: 'halt' });
    while (battle.step().type !== 'actionEnd');
    expect(battle.forecast(3).map(({ actor, round }) => actor + round)).toEqual(['A1', 'A2', 'B2']);
  });
});

describe('again', () => {
  const hooks = { stageStart: (ctx) => log(ctx, ctx.stage) };
  const twice = (ctx) => ctx.stage === 'bid' && ctx.state.log.length % 3 < 2;

  it.each(ROUNDS.filter(({ pass }) => pass.stages))(
    'plays a stage once more: $name',
    ({ pass }) => {
      const stages = [{ ...pass.stages[0], name: 'bid', again: twice }, { name: 'score' }];
      const { battle, rules, events } = skirmish({ stages, hooks });
      playRound(battle, {}, () =>
        expect(reloaded(rules, battle).checksum()).toBe(battle.checksum()),
      );
      expect(battle.state.log).toEqual(['bid', 'bid', 'score']);
      expect(turnsOf(events).sort().join('')).toBe('AAABBBCCC');
    },
  );

  it.each(['ahead', 'simultaneous'])(
    'gives a stage that only plans a fresh budget, under %s',
    (planning) => {
      const stages = [
        { name: 'bid', planning, budget: 1, plays: [], again: twice },
        { name: 'play', feats: [], plays: ['wait', 'halt', 'jab'] },
      ];
      const { battle } = skirmish({ stages, feats, hooks }, { actors: ['A'] });
      while (battle.runRound() === 'waiting') {
        battle.declare('A', JAB);
        expect(battle.legalActions('A')).toEqual([]);
        battle.commit('A');
      }
      expect(battle.state.log).toEqual(['bid', 'bid', 'play', 'A jab', 'A jab']);
    },
  );

  it('is not asked of a stage that did not take place, nor after endRound', () => {
    const again = () => true;
    const stages = [
      { name: 'never', when: () => false, again },
      { name: 'bid', again },
    ];
    const { battle } = skirmish({ stages, hooks: { ...hooks, stageEnd: inRoundOne } });
    expect([battle.runRound(), battle.state.log]).toEqual(['roundEnd', ['bid']]);
  });

  it('counts towards the limit, across a save, and the round goes on', () => {
    const stages = [{ name: 'bid', planning: 'ahead', again: () => true }, { name: 'score' }];
    const made = skirmish({ stages, hooks, limits: { steps: 20 } }, { actors: ['A'] });
    let { battle } = made;
    expect(() => {
      for (let count = 0; count < 50 && battle.runRound() === 'waiting'; count++) {
        battle.commit('A');
        battle = reloaded(made.rules, battle);
      }
    }).toThrow(
      expect.objectContaining({
        constructor: LimitError,
        message: expect.stringContaining('stages.bid.again'),
      }),
    );
    expect(battle.runRound()).toBe('roundEnd');
    expect(battle.state.log).toEqual([...Array(21).fill('bid'), 'score']);
  });

  it('is named if it is no function, or throws', () => {
    expect(() => skirmish({ stages: [{ name: 'bid', again: true }] })).toThrow(/again/);
    const { battle } = skirmish({ stages: [{ name: 'bid', again: (ctx) => ctx.actor }] });
    expect(() => battle.runRound()).toThrow(/stages\.bid\.again/);
    expect(battle.runRound()).toBe('roundEnd');
  });
});
