import { produce } from 'immer';
import { Battle, defineRules, drawCards, makeDeck, RuleError } from 'roundkeeper';
import { odds, preview, searchBot } from 'roundkeeper/ai';
import { describe, expect, test } from 'vitest';
import { isPlanned, playAtRandom, randomRules } from '../support/random-rules.js';

const CARDS = [{ hit: 1 }, { hit: 1 }, { id: 'x', hit: 2 }, 3, '3', null, [4], { hit: 0 }];
const DRAW = { feat: 'draw' };

/** The deck is under `table`, which is changed in place or, if it is frozen, replaced. */
function world(cards, { frozen = false, feats = {}, ...more } = {}) {
  const take = (table, random) => void drawCards(table.decks[0], 1, random.float);
  const rules = defineRules({
    planning: 'onTurn',
    decks: (state) => state.table.decks,
    ...(frozen && { frozen: ['table'] }),
    feats: {
      draw: {
        run({ state, random }) {
          if (frozen) state.table = produce(state.table, (table) => take(table, random));
          else take(state.table, random);
        },
      },
      count: {
        run: ({ state, random }) => (state.n = state.table.decks[0].draw.length + random.int(0, 1)),
      },
      ponder: {
        waits: true,
        *run(ctx) {
          ctx.state.n = yield* ctx.choose(ctx.actor, 'how', [{}, 7]);
        },
      },
      ...feats,
    },
    ...more,
  });
  const table = { decks: [makeDeck(structuredClone(cards))], map: [[0]] };
  const battle = new Battle(rules, { state: { table, n: 0 }, actors: ['a', 'b'], seed: 1 });
  battle.runRound();
  return battle;
}
const deckOf = ({ state }) => state.table.decks[0];
const drawn = (result) => deckOf(result).hand;

describe.each([false, true])('with frozen: %s', (frozen) => {
  const worlds = (more) =>
    [CARDS, [...CARDS].reverse()].map((cards) => world(cards, { frozen, ...more }));

  test('two worlds that differ only in the order of the pile look the same', () => {
    const [one, other] = worlds();
    const before = one.checksum();
    const orders = new Set();
    for (let seed = 0; seed < 10; seed++) {
      for (const side of [undefined, 'a'])
        expect(preview(one, 'a', DRAW, { seed, side })).toEqual(
          preview(other, 'a', DRAW, { seed, side }),
        );
      const fork = one.fork({ side: 'a', seed });
      expect(fork.checksum()).toBe(other.fork({ side: 'a', seed }).checksum());
      const texts = (cards) => cards.map((card) => JSON.stringify(card)).sort();
      expect(texts(deckOf(fork).draw)).toEqual(texts(CARDS));
      orders.add(JSON.stringify(deckOf(fork).draw));
    }
    expect(orders.size).toBe(10);
    expect(one.checksum()).toBe(before);
    expect(deckOf(one.fork({ seed: 1 })).draw).toEqual(CARDS);
  });

  test('odds samples a draw, and stays exact if the pile is only counted', () => {
    const [one, other] = worlds().map((each) => odds(each, 'a', DRAW, drawn, { samples: 300 }));
    expect(one).toEqual(other);
    expect(one).toMatchObject({ exact: false, outcomes: { length: 7, 0: { value: [CARDS[0]] } } });
    const [battle] = worlds();
    for (const side of [undefined, 'a']) {
      const isExact = (feat, measure) =>
        odds(battle, 'a', { feat }, measure, { side, picks: [0], samples: 2 }).exact;
      expect(isExact('count', ({ state }) => state.n)).toBe(true);
      expect(isExact('ponder', ({ state }) => state.n)).toBe(true);
      expect(isExact('count', (result) => deckOf(result).draw[0])).toBe(false);
    }
    expect(odds(world([5], { frozen }), 'a', DRAW, drawn).exact).toBe(true);
  });

  test('odds samples if a guess reads the pile, or a rule clones it', () => {
    const peek = ({ state }) => void (state.n = structuredClone(state).table.decks[0].draw[0]);
    const [battle] = worlds({ fog: { guess: peek }, feats: { peek: { run: peek } } });
    const measure = ({ state }) => state.n;
    expect(odds(battle, 'a', { feat: 'peek' }, measure, { samples: 2 }).exact).toBe(false);
    expect(odds(battle, 'a', { feat: 'count' }, measure, { samples: 2, side: 'a' }).exact).toBe(
      false,
    );
  });

  test("a side's fork in mid-wait is shuffled, and so is a copy of it", () => {
    const [one, other] = worlds().map((battle) => {
      battle.declare('a', { feat: 'ponder' });
      battle.runRound();
      return battle.fork({ side: 'b', seed: 3 });
    });
    expect(one.requests[0].kind).toBe('choose');
    expect(one.state).toEqual(other.state);
    expect(one.fork().state).toEqual(one.state);
  });
});

test('a frozen deck is replaced wherever it stands, and the rest stays shared', () => {
  const deck = makeDeck([1, 2, 3, 4, 5, 6]);
  const rules = defineRules({
    frozen: ['table'],
    decks: (state) => [state.table.deck, state.current],
    feats: {},
  });
  const state = { table: { deck, map: [[0]] }, current: deck };
  const battle = new Battle(rules, { state, actors: ['a'] });
  const { table, current } = battle.fork({ side: 'a', seed: 1 }).state;
  expect(current).toBe(table.deck);
  expect(current.draw).not.toEqual(deck.draw);
  expect([table, current, current.draw].every(Object.isFrozen)).toBe(true);
  expect(table.map).toBe(state.table.map);
});

test('the bot bets on the odds, and not on the top card', () => {
  const end = (score) => ({
    run(ctx) {
      ctx.state.n = score(ctx);
      ctx.endBattle();
    },
  });
  const feats = { bet: end((ctx) => deckOf(ctx).draw.at(-1)), keep: end(() => 0.5) };
  const bot = searchBot({ score: ({ state }) => state.n, iterations: 200, seed: 1 });
  const choice = (cards, more) =>
    bot.decide(
      world(cards, { featsOf: () => ['bet', 'keep'], canCommit: () => false, feats, ...more }),
      'a',
    ).action.feat;
  expect(choice([0, 0, 0, 0, 1], { decks: undefined })).toBe('bet');
  expect(choice([0, 0, 0, 0, 1])).toBe('keep');
  expect(choice([1, 1, 1, 1, 0])).toBe('bet');
});

test('a bad value is named', () => {
  expect(() => world([], { decks: ['table'] })).toThrow(/rules\.decks must be a function/);
  const look = (decks) => () => preview(world([], { decks }), 'a', DRAW);
  expect(look((state) => state.table.decks[0])).toThrow(/What decks returns must be an array/);
  expect(look((state) => [state.table.decks[0], state.tabel])).toThrow(/decks\(state\)\[1\] must/);
  expect(look((state) => state.tabel.decks)).toThrow(RuleError);
});

test('rules that are an instance of a class keep a field of that name to themselves', () => {
  class Own {
    decks = 2;
    feats = {};
  }
  const battle = new Battle(new Own(), { state: { deck: makeDeck(CARDS) }, actors: ['a'] });
  expect(battle.fork({ side: 'a' }).state.deck.draw).toEqual(CARDS);
});

test('under random rules, no look ahead tells a pile from its reverse', () => {
  let compared = 0;
  for (let seed = 0; seed < 25; seed++) {
    const { rules, options } = randomRules(seed, { long: true, needs: ['decks'] });
    const battle = new Battle(rules, options());
    for (let stop = 0; stop < 4; stop++) {
      playAtRandom(battle, `${seed} ${stop}`, { steps: 25 });
      const [actor] = battle.actors();
      // In mid-wait, a copy is played again from before the pile was reversed.
      if ('wait' in battle.save() || !battle.state.shoe || actor === undefined) continue;
      const [one, other] = [battle.fork(), battle.fork()];
      other.state.shoe.draw.reverse();
      const look = (each) => {
        try {
          const fork = each.fork({ seed, side: each.actorInfo(actor).side });
          return [fork.checksum(), preview(each, actor, { feat: 'dance' })];
        } catch (error) {
          if (!isPlanned(error)) throw error;
        }
      };
      expect(look(other), `seed ${seed}`).toEqual(look(one));
      if (one.checksum() !== other.checksum()) compared++;
    }
  }
  expect(compared).toBeGreaterThan(10);
});
