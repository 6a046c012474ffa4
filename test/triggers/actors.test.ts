import { describe, expect, test } from 'vitest';
import { byTable, finishRound, ofType, smallBattle } from '../support/battles.js';
import { casting, log, MODES, playTo, TEAMS } from './battles.js';

const hooks = { turnStart: (ctx) => log(ctx, ctx.actor + ctx.round) };
const turnsIn = (lines, round) =>
  lines
    .filter((line) => line.endsWith(round))
    .map((line) => line[0])
    .sort()
    .join('');

describe('outlivesActor', () => {
  const feats = {
    blow: {
      outlivesActor: true,
      run: (ctx) => log(ctx, ctx.actor, ctx.sideOf(ctx.actor), ctx.has(ctx.actor)),
    },
  };

  test.each(MODES)('a late blow lands though its caster has left (%s)', (_, mode) => {
    const run = (ctx) => {
      ctx.schedule({ feat: 'blow' }, { after: 2 });
      ctx.schedule({ feat: 'say', text: 'lost' }, { after: 2 });
      ctx.leave('A');
    };
    expect(playTo(3, casting(run, { ...mode, feats }, { actors: TEAMS }))).toEqual(['A red false']);
  });

  test.each([
    [
      'followed up before it leaves',
      (ctx) => ctx.followUp({ feat: 'blow' }, 'B') && ctx.leave('B'),
    ],
    [
      'followed up after it has left',
      (ctx) => ctx.leave('B') && ctx.followUp({ feat: 'blow' }, 'B'),
    ],
    ['in its list', (ctx) => ctx.enqueue({ feat: 'blow' }, 'B') && ctx.leave('B')],
    [
      'queued by an effect that ends with it',
      (ctx) => ctx.addEffect({ kind: 'doom', on: 'B' }) && ctx.leave('B'),
    ],
  ])('a death rattle plays when %s', (_, run) => {
    const effects = { doom: { expire: (ctx) => ctx.followUp({ feat: 'blow' }) } };
    expect(playTo(2, casting(run, { feats, effects }, { actors: TEAMS }))).toEqual([
      'B blue false',
    ]);
  });

  test('a late blow lands once if its caster has left and come back', () => {
    const run = (ctx) => {
      ctx.schedule({ feat: 'blow' }, { after: 1, actor: 'B' });
      ctx.leave('B');
      ctx.join({ id: 'B', side: 'blue' });
    };
    expect(playTo(3, casting(run, { feats }, { actors: TEAMS }))).toEqual(['B blue true']);
  });
});

describe('takesTurns: false', () => {
  const actors = [{ id: 'W', takesTurns: false }, 'A', 'B'];

  test.each(MODES)('has no turn, but bears effects and acts by follow-up (%s)', (_, mode) => {
    const effects = { hail: { roundEnd: (ctx) => ctx.followUp({ feat: 'say', text: 'hails' }) } };
    const game = casting(
      (ctx) => ctx.addEffect({ kind: 'hail', on: 'W' }),
      { ...mode, hooks, effects },
      { actors },
    );
    expect(playTo(1, game)).toEqual(['A1', 'B1', 'W hails']);
    expect(game.battle.actors()).toContain('W');
  });

  test.each(MODES)('is not asked to declare, or forecast (%s)', (_, mode) => {
    const { battle, events } = smallBattle(mode, { actors });
    finishRound(battle);
    expect(ofType(events, 'request').map(({ side }) => side)).not.toContain('W');
    expect(battle.forecast(6).map(({ actor }) => actor)).not.toContain('W');
    expect(battle.apply({ type: 'declare', actor: 'W', action: { feat: 'wait' } }).ok).toBe(false);
  });

  test('can choose', () => {
    const pick = {
      waits: true,
      *run(ctx) {
        log(ctx, yield* ctx.choose('W', 'wind', ['north', 'south']));
      },
    };
    const { battle } = casting(
      (ctx) => ctx.followUp({ feat: 'pick' }),
      { feats: { pick } },
      { actors },
    );
    battle.runRound();
    battle.choose('W', [1]);
    battle.runRound();
    expect(battle.state.log).toEqual(['south']);
  });
});

describe('ctx.updateActor', () => {
  describe.each(MODES)('%s', (_, mode) => {
    const play = (run) => playTo(2, casting(run, { ...mode, hooks }, { actors: TEAMS }));

    test.each([
      ['A', 'blue'],
      ['B', 'red'],
      ['C', 'blue'],
      ['D', 'green'],
    ])('%s turns %s, and all get one turn', (id, side) => {
      const lines = play((ctx) => ctx.updateActor(id, { side }));
      expect([turnsIn(lines, 1), turnsIn(lines, 2)]).toEqual(['ABCD', 'ABCD']);
    });

    test('a benched actor gets no turn', () => {
      const lines = play((ctx) => ctx.updateActor('D', { takesTurns: false }));
      expect([turnsIn(lines, 1), turnsIn(lines, 2)]).toEqual(['ABC', 'ABC']);
    });

    test.each(['A', 'D'])('%s is benched and back at once, and has one turn', (id) => {
      const lines = play((ctx) =>
        [false, true].forEach((takesTurns) => ctx.updateActor(id, { takesTurns })),
      );
      expect([turnsIn(lines, 1), turnsIn(lines, 2)]).toEqual(['ABCD', 'ABCD']);
    });
  });

  test('a hypnotised unit keeps its conditions, cards and initiative, and its aura goes along', () => {
    const effects = { banner: { scope: 'side', modify: { might: () => 1 } } };
    const run = (ctx) => {
      ctx.addEffect({ kind: 'banner', on: 'E' });
      ctx.setInitiative('E', 2);
      log(ctx, ctx.updateActor('E', { side: 'red' }), ctx.updateActor('Z', { side: 'red' }));
      log(ctx, ctx.stat('might', 'A', 0), ctx.stat('might', 'B', 0));
    };
    const actors = [...TEAMS, { id: 'E', side: 'blue', deck: [{ id: 1 }] }];
    const game = casting(
      run,
      { order: byTable({ A: 9 }), effects, deck: { handSize: 1 } },
      { actors },
    );
    const changes = [];
    game.battle.on('actorChanged', (event) => changes.push(event));
    expect(playTo(1, game)).toEqual(['true false', '1 0']);
    expect(changes).toEqual([
      { type: 'actorChanged', round: 1, actor: 'E', side: 'red', takesTurns: true },
    ]);
    expect(game.battle.actorInfo('E')).toMatchObject({
      side: 'red',
      initiative: 2,
      effects: [{ kind: 'banner' }],
      deck: { hand: [{ id: 1 }] },
    });
  });

  test('an open request passes to the new side', () => {
    const feats = { charm: { run: (ctx) => ctx.updateActor('A', { side: 'blue' }) } };
    const { battle } = smallBattle(
      { planning: 'onTurn', order: byTable({ A: 9 }), feats },
      { actors: TEAMS },
    );
    battle.runRound();
    battle.perform('B', { feat: 'charm' });
    battle.runRound();
    expect(battle.requests).toMatchObject([{ actor: 'A', side: 'blue' }]);
    expect(battle.apply({ type: 'commit', actor: 'A' }, { side: 'red' }).ok).toBe(false);
  });

  test('a benched monster keeps its burn, whose turns do not count down', () => {
    const run = (ctx) => {
      ctx.addEffect({ kind: 'burn', on: 'B', until: { at: 'turnEnd' } });
      ctx.updateActor('B', { takesTurns: false });
    };
    const effects = { burn: { turnEnd: (ctx) => log(ctx, 'burns', ctx.round) } };
    const roundStart = (ctx) => ctx.round === 3 && ctx.updateActor('B', { takesTurns: true });
    expect(playTo(4, casting(run, { effects, hooks: { roundStart } }))).toEqual(['burns 3']);
  });
});
