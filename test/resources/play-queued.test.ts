import { byBeats, LimitError } from 'roundkeeper';
import { describe, expect, it } from 'vitest';
import { ofType } from '../support/battles.js';
import { faultOf, log, logged, reloaded, skirmish } from './support.js';

const [JAB, KICK] = [{ feat: 'jab' }, { feat: 'kick' }];

/** A has declared a feat that queues something, waits for it, and logs that it carries on. */
function waiting(queue, rules = {}, options = {}, card = {}) {
  function* run(ctx) {
    queue(ctx);
    yield* ctx.playQueued();
    log(ctx, `${ctx.actor} on`);
  }
  const feats = { jab: logged(), kick: logged(), combo: { waits: true, run }, ...rules.feats };
  const made = skirmish({ ...rules, feats }, options);
  made.battle.declare('A', { feat: 'combo', ...card });
  return made;
}

describe('playQueued', () => {
  it('plays follow-ups in order with their own, and leaves the last ones for the end', () => {
    const kick = { run: (ctx) => void ctx.followUp(JAB, 'C') };
    const { battle } = waiting(
      (ctx) => {
        ctx.followUp(JAB, 'A', { last: true });
        ctx.followUp(KICK);
        ctx.followUp(JAB, 'B');
      },
      { feats: { kick } },
    );
    battle.runRound();
    expect(battle.state.log).toEqual(['C jab', 'B jab', 'A on', 'A jab']);
  });

  it('carries on at once if nothing is queued', () => {
    const { battle } = waiting(() => {});
    expect([battle.runRound(), battle.state.log]).toEqual(['roundEnd', ['A on']]);
  });

  it('waits for asks, and for offers that triggers make, across a save', () => {
    const effects = { shield: { triggers: { hit: (ctx, { on }) => void ctx.offer(on, [KICK]) } } };
    const made = waiting(
      (ctx) => {
        ctx.addEffect({ kind: 'shield', on: 'B' });
        ctx.trigger('hit', 'B', {});
        ctx.ask('C');
      },
      { effects },
    );
    let { battle } = made;
    for (const answer of [
      () => battle.react('B', 0),
      () => battle.declare('C', JAB),
      () => battle.commit('C'),
    ]) {
      expect(battle.runRound()).toBe('waiting');
      const before = battle.checksum();
      battle = reloaded(made.rules, battle).fork();
      expect(battle.checksum()).toBe(before);
      answer();
    }
    battle.runRound();
    expect(battle.state.log).toEqual(['B kick', 'C jab', 'A on']);
  });

  it('can be saved and undone at a later wait of the same feat', () => {
    function* run(ctx) {
      for (const who of ['B', 'C']) {
        ctx.offer(who, [JAB]);
        yield* ctx.playQueued();
      }
    }
    const { battle, rules } = waiting(
      () => {},
      { feats: { combo: { waits: true, run } } },
      { undo: true },
    );
    battle.runRound();
    battle.react('B', 0);
    battle.runRound();
    const before = battle.checksum();
    expect(reloaded(rules, battle).checksum()).toBe(before);
    battle.react('C', 0);
    battle.undo();
    expect(battle.checksum()).toBe(before);
  });

  it('keeps its cards reserved', () => {
    const actors = [{ id: 'A', deck: [{ id: 1 }] }];
    const rules = { deck: { handSize: 1 } };
    const { battle } = waiting((ctx) => ctx.offer('A', [JAB]), rules, { actors }, { card: 1 });
    battle.runRound();
    expect(battle.actorInfo('A').deck.reserved).toEqual([{ id: 1 }]);
    battle.react('A', null);
    battle.runRound();
    expect(battle.actorInfo('A').deck.discard).toEqual([{ id: 1 }]);
  });

  it('in a beat, leaves what the other actions have queued', () => {
    const kick = { run: (ctx) => void ctx.followUp(JAB) };
    const { battle } = waiting((ctx) => ctx.followUp(JAB), { order: byBeats(), feats: { kick } });
    battle.declare('B', KICK);
    battle.runRound();
    expect(battle.state.log).toEqual(['A jab', 'A on', 'B jab']);
  });

  it('returns if the battle ends, and the rest is dropped', () => {
    const kick = { run: (ctx) => ctx.endBattle('won') };
    const { battle, events } = waiting((ctx) => [ctx.followUp(KICK), ctx.followUp(JAB)], {
      feats: { kick },
    });
    expect([battle.runRound(), battle.state.log]).toEqual(['battleEnd', ['A on']]);
    expect(ofType(events, 'actionDropped')).toMatchObject([{ action: JAB, reason: 'over' }]);
  });

  it('is stopped if it loops', () => {
    function* run(ctx) {
      for (let count = 0; count < 5000; count++) {
        ctx.followUp({ feat: 'wait' });
        yield* ctx.playQueued();
      }
    }
    const { battle } = waiting(() => {}, {
      limits: { steps: 100 },
      feats: { combo: { waits: true, run } },
    });
    expect(() => battle.runRound()).toThrow(LimitError);
    expect(battle.runRound()).toBe('roundEnd');
  });

  it.each([
    [
      {
        *run(ctx) {
          yield* ctx.playQueued();
        },
      },
      /ctx\.playQueued.*waits: true/,
    ],
    [{ waits: true, run: (ctx) => void ctx.playQueued() }, /yield\* ctx\.playQueued/],
  ])('names a wrong use', (combo, message) => {
    const { battle } = waiting(() => {}, { feats: { combo } });
    expect(faultOf(() => battle.runRound())).toMatch(message);
  });
});

describe('isPending', () => {
  it('holds from an action’s declaration through its beforeAction hooks', () => {
    const look = (when) => (ctx) => log(ctx, `${when} ${ctx.isPending(1)}`);
    const { battle } = skirmish({
      hooks: {
        roundStart: look('round'),
        beforeAction: look('before'),
        afterAction: look('after'),
      },
      feats: { jab: { run: look('run') } },
    });
    expect(battle.declare('A', JAB)).toBe(1);
    battle.runRound();
    expect(battle.state.log).toEqual(['round true', 'before true', 'run false', 'after false']);
  });

  it('spares a second counterspell once the first has worked', () => {
    const counter = {
      canRun: (ctx) => ctx.isPending(ctx.cause.id),
      run: (ctx) => void ctx.cancelAction(ctx.cause.id),
    };
    function beforeAction(ctx, { feat }) {
      if (feat === 'jab') for (const id of ['B', 'C']) ctx.offer(id, [{ feat: 'counter' }]);
    }
    const { battle } = skirmish({ hooks: { beforeAction }, feats: { jab: logged(), counter } });
    battle.declare('A', JAB);
    battle.runRound();
    const passed = battle.fork();
    battle.react('B', 0);
    expect([battle.runRound(), battle.state.log]).toEqual(['roundEnd', []]);
    passed.react('B', null);
    passed.runRound();
    expect(passed.requests).toMatchObject([{ actor: 'C' }]);
  });
});

it('statSteps gives each modifier, and the value after it', () => {
  const effects = {
    double: { layer: 1, modify: { might: (_, __, value) => value * 2 } },
    bless: { modify: { might: (_, __, value, { bonus }) => value + bonus } },
    idle: {},
  };
  function roundStart(ctx) {
    for (const kind of Object.keys(effects)) ctx.addEffect({ kind, on: 'A' });
    for (const id of ['A', 'B'])
      log(
        ctx,
        ctx
          .statSteps('might', id, 3, { bonus: 1 })
          .map(({ effect, value }) => `${effect.kind} ${value}`),
      );
    log(ctx, ctx.stat('might', 'A', 3, { bonus: 1 }));
  }
  const { battle } = skirmish({ effects, hooks: { roundStart } });
  battle.runRound();
  expect(battle.state.log).toEqual([['bless 4', 'double 8'], [], 8]);
});
