import { byBeats } from 'roundkeeper';
import { describe, expect, test } from 'vitest';
import { ofType, smallBattle } from '../support/battles.js';

describe('two players fall in one beat', () => {
  const judge = (ctx) => {
    if (ctx.actors().length < 2) ctx.endBattle(ctx.actors()[0] ?? 'draw');
  };
  const kill = (ctx, { target }) => void ctx.leave(target);
  function duel(actors, shoot, hooks, shooters = actors) {
    const { battle, events } = smallBattle(
      {
        order: byBeats(),
        hooks,
        feats: {
          shoot: { targeted: true, ...shoot },
          fall: { targeted: true, outlivesActor: true, run: kill },
        },
      },
      { actors },
    );
    for (const id of shooters)
      battle.declare(id, { feat: 'shoot', target: id === 'A' ? 'B' : 'A' });
    battle.runRound();
    return ofType(events, 'battleEnd').map(({ result }) => result);
  }

  describe.each(['AB', 'BA'])('listed as %s', ([first, second]) => {
    const actors = [first, second];

    test('it is a draw when afterAction judges', () => {
      expect(duel(actors, { run: kill }, { afterAction: judge })).toEqual(['draw']);
    });

    test('also with cues before the blows', () => {
      function* run(ctx, action) {
        if (ctx.actor === 'A') yield 'aim';
        kill(ctx, action);
      }
      expect(duel(actors, { run }, { afterAction: judge })).toEqual(['draw']);
    });

    test('also when the feats wait', () => {
      function* run(ctx, action) {
        yield* ctx.choose(ctx.actor, 'aim', []);
        kill(ctx, action);
      }
      expect(duel(actors, { waits: true, run }, { afterAction: judge })).toEqual(['draw']);
    });

    test('blows that land in follow-ups are judged at the end of the round', () => {
      const run = (ctx, { target }) => ctx.followUp({ feat: 'fall', target });
      expect(duel(actors, { run }, { roundEnd: judge })).toEqual(['draw']);
    });

    test('a lone survivor wins', () => {
      expect(duel(actors, { run: kill }, { afterAction: judge }, ['B'])).toEqual(['B']);
    });

    test('judged in the feat, the first endBattle stands', () => {
      const run = (ctx, action) => (kill(ctx, action), judge(ctx));
      expect(duel(actors, { run }, {})).toEqual([first]);
    });
  });
});

describe('a watcher dies in the same sweep as three others', () => {
  function sweep(dead, watchers, died) {
    const { battle } = smallBattle(
      {
        effects: { watch: { scope: 'all', triggers: { died } } },
        hooks: {
          battleStart: (ctx) => watchers.forEach((on) => ctx.addEffect({ kind: 'watch', on })),
        },
        feats: {
          sweep: {
            run(ctx) {
              for (const id of dead) ctx.trigger('died', id);
              for (const id of dead) ctx.leave(id);
            },
          },
          mourn: {
            targeted: true,
            outlivesActor: true,
            run: (ctx, { target }) => ctx.state.log.push(ctx.actor + target),
          },
        },
      },
      { actors: [...'SWABC'] },
    );
    battle.declare('S', { feat: 'sweep' });
    battle.runRound();
    expect(battle.actors()).toEqual(['S']);
    return battle.state.log.toSorted();
  }
  const hear = (ctx, { on }) => on !== ctx.actor && ctx.state.log.push(on + ctx.actor);

  test.each(['WABC', 'ABWC', 'ABCW'])('it hears all three when they fall as %s', (dead) => {
    expect(sweep([...dead], ['W'], hear)).toEqual(['WA', 'WB', 'WC']);
  });

  test('two watchers hear of each other', () => {
    expect(sweep([...'WABC'], ['W', 'C'], hear)).toEqual(['CA', 'CB', 'CW', 'WA', 'WB', 'WC']);
  });

  test('its answers play after it has gone', () => {
    const answer = (ctx, { on }) =>
      on !== ctx.actor && ctx.followUp({ feat: 'mourn', target: ctx.actor }, on);
    expect(sweep([...'WABC'], ['W'], answer)).toEqual(['WA', 'WB', 'WC']);
  });
});
