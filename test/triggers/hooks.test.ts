import { discardHand, drawCards, LimitError } from 'roundkeeper';
import { describe, expect, test } from 'vitest';
import { smallBattle } from '../support/battles.js';
import { casting, errorOf, log, MODES, playTo, say } from './battles.js';

describe('battleStart and battleEnd', () => {
  test.each(MODES)('run once, first and last (%s)', (_, mode) => {
    const hooks = {
      battleStart: (ctx) => log(ctx, 'start', ctx.round),
      roundStart: (ctx) => log(ctx, 'round', ctx.round),
      roundEnd: (ctx) => ctx.round === 2 && ctx.endBattle(),
      battleEnd: (ctx) => ctx.trigger('won', 'B'),
    };
    const effects = { relic: { triggers: { won: (ctx) => log(ctx, ctx.actor, 'heals') } } };
    const game = casting((ctx) => ctx.addEffect({ kind: 'relic', on: 'B' }), {
      ...mode,
      hooks,
      effects,
    });
    expect(playTo(3, game)).toEqual(['start 0', 'round 1', 'round 2', 'B heals']);
  });

  test.each(MODES)('battleStart may queue, join and edit the order (%s)', (_, mode) => {
    const battleStart = (ctx) => {
      ctx.join('D');
      ctx.skipTurn('B');
      ctx.followUp({ feat: 'say', text: 'opens' }, 'C');
    };
    const hooks = { battleStart, turnStart: (ctx) => log(ctx, ctx.actor) };
    expect(
      playTo(
        1,
        casting(() => {}, { ...mode, hooks }),
      ),
    ).toEqual(['C opens', 'A', 'C', 'D']);
  });

  test('an effect from battleStart hears the first round', () => {
    const battleStart = (ctx) => ctx.addEffect({ kind: 'fog', on: 'A', until: { at: 'roundEnd' } });
    const effects = { fog: { roundStart: (ctx) => log(ctx, ctx.round) } };
    expect(
      playTo(
        2,
        casting(() => {}, { hooks: { battleStart }, effects }),
      ),
    ).toEqual(['1']);
  });

  test('battleStart may end the battle', () => {
    const { battle, events } = smallBattle({
      hooks: { battleStart: (ctx) => ctx.endBattle('fled') },
    });
    expect(battle.runRound()).toBe('battleEnd');
    expect(events).toEqual([{ type: 'battleEnd', round: 0, result: 'fled' }]);
  });

  test.each([
    (ctx) => ctx.followUp({ feat: 'wait' }, 'A'),
    (ctx) => ctx.enqueue({ feat: 'wait' }, 'A'),
    (ctx) => ctx.schedule({ feat: 'wait' }, { after: 1, actor: 'A' }),
    (ctx) => ctx.ask('A'),
    (ctx) => ctx.extraTurn('A'),
  ])('battleEnd cannot %s', (battleEnd) => {
    const { battle } = casting((ctx) => ctx.endBattle(), { hooks: { battleEnd } });
    expect(errorOf(battle).message).toContain('queue nothing');
    expect(battle.runRound()).toBe('battleEnd');
  });
});

describe('actionDropped', () => {
  const hooks = {
    actionDropped: (ctx, action, reason) => log(ctx, ctx.actor, action.feat, reason),
  };

  test.each(MODES)("hears each reason but the battle's end (%s)", (_, mode) => {
    const feats = {
      miss: { canRun: () => false, run() {} },
      end: { run: (ctx) => ctx.endBattle() },
    };
    const run = (ctx) => {
      ctx.cancelAction(ctx.followUp({ feat: 'wait' }, 'B'));
      ctx.followUp({ feat: 'wait' }, 'C');
      ctx.leave('C');
      for (const feat of ['miss', 'end', 'wait']) ctx.followUp({ feat });
    };
    expect(playTo(1, casting(run, { ...mode, feats, hooks }))).toEqual([
      'B wait cancelled',
      'C wait left',
      'A miss fizzled',
    ]);
  });

  test.each(MODES)('hears a flinch, and may follow it up (%s)', (_, mode) => {
    const rules = {
      beforeAction: (ctx, action) => action.feat === 'cast' && ctx.cancelAction(ctx.actionId),
      actionDropped: (ctx) => ctx.followUp({ feat: 'say', text: 'flinches' }),
      turnEnd: (ctx) => log(ctx, ctx.actor),
    };
    expect(
      playTo(
        1,
        casting(() => {}, { ...mode, hooks: rules }),
      ),
    ).toEqual(['A flinches', 'A', 'B', 'C']);
  });

  test('hears a retraction', () => {
    const { battle } = smallBattle({ hooks });
    battle.retract('A', battle.declare('A', { feat: 'wait' }));
    expect(battle.state.log).toEqual(['A wait retracted']);
  });

  test.each([
    ['cancels', (ctx) => ctx.cancelAction(ctx.followUp({ feat: 'wait' }))],
    ['fizzles', (ctx) => ctx.followUp({ feat: 'miss' })],
  ])('one that %s for ever is stopped', (_, again) => {
    const feats = { miss: { canRun: () => false, run() {} } };
    const { battle } = casting(again, {
      feats,
      hooks: { actionDropped: again },
      limits: { steps: 50 },
    });
    expect(errorOf(battle)).toBeInstanceOf(LimitError);
    expect(battle.runRound()).toBe('roundEnd');
  });
});

describe('cardsMoved', () => {
  const actors = [{ id: 'A', deck: [1, 2, 3, 4].map((id) => ({ id })) }, 'B'];
  const deck = { handSize: 2, events: true };
  const hooks = {
    cardsMoved: (ctx, { from, to, cards }) => log(ctx, ctx.actor, cards.length, from, to),
  };

  test.each(MODES)('hears net moves, and the refill (%s)', (_, mode) => {
    const run = (ctx) => {
      drawCards(ctx.deck('A'), 1);
      discardHand(ctx.deck('A'));
    };
    const moves = playTo(2, casting(run, { ...mode, deck, hooks }, { actors }));
    expect(moves.slice(0, 2).sort()).toEqual(['A 1 draw discard', 'A 2 hand discard']);
    expect(moves.slice(2).sort()).toEqual([
      'A 1 discard hand',
      'A 1 draw hand',
      'A 2 discard draw',
    ]);
  });

  test('a card that draws from an empty pile does not draw itself', () => {
    const feats = { draw: { run: (ctx) => drawCards(ctx.deck('A'), 2) } };
    const { battle } = smallBattle(
      { deck, hooks, feats },
      { actors: [{ id: 'A', deck: [{ id: 1 }] }] },
    );
    battle.declare('A', { feat: 'draw', card: 1 });
    battle.runRound();
    expect(battle.state.log).toEqual(['A 1 hand reserved', 'A 1 reserved discard']);
  });

  test('is told at each yield, and another side sees only what lands face up', () => {
    function* run(ctx) {
      drawCards(ctx.deck('A'), 1);
      yield 'drawn';
      discardHand(ctx.deck('A'));
    }
    const { battle } = casting(run, { deck }, { actors });
    const seen = [];
    battle.on('cardsMoved', (event) => {
      seen.push([
        event.to,
        event.count,
        ...[...'AB'].map((side) => battle.viewEvent(event, side).cards.length),
      ]);
    });
    battle.runRound();
    expect(seen).toEqual([
      ['hand', 1, 1, 0],
      ['discard', 3, 3, 3],
    ]);
  });

  test('sends no event without deck.events', () => {
    const run = (ctx) => discardHand(ctx.deck('A'));
    const { battle } = casting(run, { deck: { handSize: 2 }, hooks }, { actors });
    battle.on('cardsMoved', () => battle.state.log.push('event'));
    battle.runRound();
    expect(battle.state.log).toEqual(['A 2 hand discard']);
  });

  test('one that moves cards for ever is stopped', () => {
    const churn = (ctx) =>
      ctx.deck('A').hand.length ? discardHand(ctx.deck('A')) : drawCards(ctx.deck('A'), 1);
    const { battle } = casting(
      churn,
      { deck, hooks: { cardsMoved: churn }, limits: { steps: 50 } },
      { actors },
    );
    expect(errorOf(battle)).toBeInstanceOf(LimitError);
    expect(battle.runRound()).toBe('roundEnd');
  });
});

describe('a follow-up with last: true', () => {
  test.each(MODES)('plays after all ordinary ones, in call order (%s)', (_, mode) => {
    const speak = (ctx, text, last) => ctx.followUp({ feat: 'say', text }, 'B', { last });
    const feats = { chain: { run: (ctx) => speak(ctx, 4, true) && speak(ctx, 1) } };
    const run = (ctx) => speak(ctx, 3, true) && ctx.followUp({ feat: 'chain' }) && speak(ctx, 2);
    const hooks = { turnEnd: (ctx) => log(ctx, 'end') };
    expect(
      playTo(1, casting(run, { ...mode, feats, hooks }))
        .slice(0, 5)
        .join(),
    ).toBe('B 1,B 2,B 3,B 4,end');
  });

  test('from a played action, plays before the waiting feat carries on', () => {
    const inner = {
      run: (ctx) => ctx.followUp({ feat: 'say', text: 'inner' }, 'A', { last: true }),
    };
    const outer = {
      waits: true,
      *run(ctx) {
        ctx.followUp({ feat: 'say', text: 'outer' }, 'A', { last: true });
        yield* ctx.play({ feat: 'inner' });
        log(ctx, 'carries on');
      },
    };
    const game = casting((ctx) => ctx.followUp({ feat: 'outer' }), { feats: { inner, outer } });
    expect(playTo(1, game)).toEqual(['A inner', 'carries on', 'A outer']);
  });

  test('is dropped if the feat that queued it throws', () => {
    const { battle } = casting((ctx) => {
      ctx.followUp({ feat: 'say', text: 'late' }, 'A', { last: true });
      throw new Error('Fumbled');
    });
    expect(errorOf(battle).message).toContain('Fumbled');
    battle.runRound();
    expect(battle.state.log).toEqual([]);
  });
});

test("targeted: 'optional' is declared and listed with or without a target", () => {
  const heal = {
    targeted: 'optional',
    options: () => ['B'],
    run: (ctx, { target = 'self' }) => log(ctx, target),
  };
  const game = smallBattle({ feats: { heal, say } });
  const listed = game.battle.legalActions('A').filter(({ feat }) => feat === 'heal');
  expect(listed).toHaveLength(2);
  for (const action of listed)
    expect(game.battle.apply({ type: 'declare', actor: 'A', action }).ok).toBe(true);
  expect(playTo(1, game).sort()).toEqual(['B', 'self']);
});
