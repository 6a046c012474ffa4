import fc from 'fast-check';
import { drawCards, RefusedError, removeCard, RuleError } from 'roundkeeper';
import { expect, test } from 'vitest';
import { finishRound, ofType, PLANNINGS, smallBattle } from '../support/battles.js';

const cards = (count, feat) =>
  Array.from({ length: count }, (_, id) => (feat ? { id, feat } : { id }));
const ids = (battle, pile) => battle.actorInfo('A').deck[pile].map((card) => card.id);
const duel = (rules, deck = cards(6), seed = 1) =>
  smallBattle({ deck: { handSize: 3 }, ...rules }, { seed, actors: [{ id: 'A', deck }, 'B'] });

test('a deck is shuffled from the seed and dealt at once', () => {
  const hand = (seed) => ids(duel({}, cards(30), seed).battle, 'hand');
  expect(hand(1)).toHaveLength(3);
  expect(hand(1)).toEqual(hand(1));
  expect(hand(1)).not.toEqual(hand(2));
});

test('declaring reserves, retracting returns, playing discards', () => {
  const { battle } = duel();
  const [a, b, c] = ids(battle, 'hand');
  battle.declare('A', { feat: 'wait', card: [a, b] });
  battle.declare('A', { feat: 'wait', card: c });
  expect([ids(battle, 'hand'), ids(battle, 'reserved')]).toEqual([[], [a, b, c]]);
  battle.retract('A');
  battle.runRound();
  expect(['hand', 'reserved', 'discard'].map((pile) => ids(battle, pile))).toEqual([
    [c],
    [],
    [a, b],
  ]);
});

test.each([
  ['roundStart', 3],
  [undefined, 3],
  ['never', 0],
])('refill %s leaves %s cards in hand', (refill, held) => {
  const { battle } = duel({ deck: { handSize: 3, refill } }, cards(4));
  battle.declare('A', { feat: 'wait', card: ids(battle, 'hand') });
  battle.runRound();
  battle.runRound();
  expect(ids(battle, 'hand')).toHaveLength(held);
});

test.each([
  ['A', { feat: 'wait', card: 9 }, 'notInHand', /not in the hand/],
  ['A', { feat: 'wait', card: [0, 9] }, 'notInHand', /not in the hand/],
  ['A', { feat: 'wait', card: [0, 0] }, 'notInHand', /twice/],
  ['A', { feat: 'other', card: 0 }, 'notInHand', /is for feat "wait"/],
  ['A', { feat: 'wait', card: {} }, 'malformed', /an id/],
  ['B', { feat: 'wait', card: 0 }, 'notInHand', /"B"/],
])('%s cannot declare %j', (actor, action, code, message) => {
  const { battle } = duel({ feats: { other: { run() {} } } }, cards(3, 'wait'));
  expect(() => battle.declare(actor, action)).toThrow(
    expect.objectContaining({ code, message: expect.stringMatching(message) }),
  );
  expect(ids(battle, 'hand')).toHaveLength(3);
});

test('a bad deck is refused', () => {
  expect(() => duel({}, [{ id: 1 }, { id: 1 }])).toThrow(/two cards with id 1/);
  expect(() => duel({}, cards(1, 'wiat'))).toThrow(/Did you mean "wait"/);
  expect(() => duel({ deck: undefined })).toThrow(/handSize/);
});

test('with both piles empty a draw is short, and the action completes', () => {
  const run = (ctx) => ctx.state.log.push(drawCards(ctx.deck('A'), 5, ctx.random.float).length);
  const { battle, events } = duel({ feats: { study: { run } } }, cards(4));
  battle.declare('A', { feat: 'study' });
  battle.runRound();
  expect([battle.state.log, ofType(events, 'actionEnd').length]).toEqual([[1], 1]);
});

test('no card is ever lost or doubled', () => {
  const feats = {
    fizzle: { canRun: (ctx) => !ctx.actionId, run() {} },
    fail: {
      *run() {
        yield 'cue';
        throw new Error('boom');
      },
    },
    quit: { run: (ctx) => ctx.leave('A') },
    end: { run: (ctx) => ctx.endBattle() },
    draw: { run: (ctx) => drawCards(ctx.deck('A'), 2, ctx.random.float) },
    burn: { run: (ctx) => removeCard(ctx.deck('A'), ctx.deck('A').reserved[0]) },
    cancel: { run: (ctx) => ctx.queued('A').forEach(({ id }) => ctx.cancelAction(id)) },
    chain: { run: (ctx) => ctx.followUp({ feat: 'fail', card: ctx.deck('A').hand[0]?.id }) },
  };
  const move = fc.tuple(
    fc.constantFrom('wait', ...Object.keys(feats), 'retract', 'commit', 'step', 'step'),
    fc.nat(2),
  );
  const reasons = new Set();
  const property = fc.property(
    fc.constantFrom(...PLANNINGS),
    fc.array(move, { minLength: 20, maxLength: 80 }),
    (planning, moves) => {
      let deck;
      const hooks = { roundStart: (ctx) => void (deck ??= ctx.deck('A')) };
      const { battle, events } = duel(
        { planning, feats, hooks, ai: (ctx) => (ctx.actor === 'B' ? [] : undefined) },
        cards(8),
      );
      battle.runRound();
      const tolerate = (run) => {
        try {
          run();
          return true;
        } catch (error) {
          if (!(error instanceof RefusedError || error instanceof RuleError)) throw error;
        }
      };
      for (const [name, count] of moves) {
        tolerate(() => {
          if (name === 'step') for (let i = 0; i <= 3 * count; i++) battle.step();
          else if (name === 'retract' || name === 'commit') battle[name]('A');
          else
            battle.declare('A', {
              feat: name,
              card: deck.hand.slice(0, count).map((card) => card.id),
            });
        });
        expect(
          Object.values(deck)
            .flat()
            .toSorted((a, b) => a.id - b.id),
        ).toEqual(cards(8));
      }
      while (!tolerate(() => (finishRound(battle), finishRound(battle))));
      expect(deck.reserved).toEqual([]);
      for (const { reason } of ofType(events, 'actionDropped')) reasons.add(reason);
    },
  );
  fc.assert(property, { seed: 3, numRuns: 300 });
  expect([...reasons].sort()).toEqual([
    'cancelled',
    'failed',
    'fizzled',
    'left',
    'over',
    'retracted',
  ]);
});
