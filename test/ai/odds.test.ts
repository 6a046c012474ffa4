import { drawCards, reshuffle } from 'roundkeeper';
import { odds } from 'roundkeeper/ai';
import { describe, expect, test } from 'vitest';
import { battleOf, GO } from './support.js';

const n = ({ state }) => state.n;

/** The odds of what `roll` gives. */
const oddsOf = (roll, options) =>
  odds(battleOf((ctx) => void (ctx.state.n = roll(ctx.random))).battle, 'A', GO, n, options);

/** `weights` has each value with a number that its chance is in proportion to. */
function expectExactly({ exact, outcomes }, weights) {
  const total = weights.reduce((sum, [, weight]) => sum + weight, 0);
  expect(exact).toBe(true);
  expect(outcomes).toEqual(
    weights.map(([value, weight]) => ({ value, chance: expect.closeTo(weight / total, 12) })),
  );
}

const from = (first, weights) => weights.map((weight, at) => [first + at, weight]);

describe('closed forms', () => {
  test('4d6kh3 takes a way a total', () => {
    const of1296 = [1, 4, 10, 21, 38, 62, 91, 122, 148, 167, 172, 160, 131, 94, 54, 21];
    const roll = (random) => random.roll('4d6kh3');
    expectExactly(oddsOf(roll, { limit: 16 }), from(3, of1296));
    expect(oddsOf(roll, { limit: 15, samples: 1 }).exact).toBe(false);
  });

  test('advantage and disadvantage', () => {
    const odd = Array.from({ length: 20 }, (_, at) => 2 * at + 1);
    expectExactly(
      oddsOf((random) => random.roll('2d20kh1')),
      from(1, odd),
    );
    expectExactly(
      oddsOf((random) => random.roll('2d20kl1+5')),
      from(6, odd.toReversed()),
    );
  });

  test.each([
    [
      '3d4kl2-3d3kh2+1',
      [4, 4, 4, 3, 3, 3],
      (d) => 1 + kept(d.slice(0, 3), 0, 2) - kept(d.slice(3), 1),
    ],
    ['5d3kh2-2d4kl1', [3, 3, 3, 3, 3, 4, 4], (d) => kept(d.slice(0, 5), 3) - Math.min(d[5], d[6])],
    ['2d6-d4+2d1+2d3kh0', [6, 6, 4], ([a, b, c]) => a + b - c + 2],
  ])('%s agrees with rolling each die', (notation, dice, total) => {
    const each = oddsOf((random) => total(dice.map((sides) => random.int(1, sides))));
    const weights = each.outcomes.map(({ value, chance }) => [value, chance]);
    expectExactly(
      oddsOf((random) => random.roll(notation)),
      weights,
    );
  });
  const kept = (dice, ...range) =>
    dice
      .toSorted()
      .slice(...range)
      .reduce((a, b) => a + b);

  test('a large pool keeps its rarest totals', () => {
    const { outcomes } = oddsOf((random) => random.roll('40d6kh3'));
    expect(outcomes[0].chance * 6 ** 40).toBeCloseTo(1, 9);
  });

  test('a reroll of 1 and 2', () => {
    const result = oddsOf(({ int }) => {
      const first = int(1, 6);
      return first > 2 ? first : int(1, 6);
    });
    expectExactly(result, from(1, [1, 1, 4, 4, 4, 4]));
  });

  test('chance, with no way for what cannot happen', () => {
    expect(oddsOf(({ chance }) => chance(0.1) || chance(0) || !chance(1))).toEqual({
      exact: true,
      unfinished: 0,
      margin: 0,
      outcomes: [
        { value: false, chance: 0.9 },
        { value: true, chance: 0.1 },
      ],
    });
    expectExactly(
      oddsOf(({ chance }) => chance(1)),
      [[true, 1]],
    );
  });

  test('pick', () => {
    expectExactly(
      oddsOf(({ pick }) => pick(['b', 'a', 'a'])),
      [
        ['a', 2],
        ['b', 1],
      ],
    );
  });

  test('a chain of reactions, with the dice of the ai', () => {
    const { battle } = battleOf(
      (ctx) => {
        if (!ctx.random.chance(0.75) || ++ctx.state.n === 3) return;
        ctx.offer(ctx.actor === 'A' ? 'B' : 'A', [GO]);
      },
      { ai: (ctx, offered) => (ctx.random.int(1, 2) === 1 ? offered : []) },
    );
    const on = 0.5 * 0.75;
    const chances = [0.25, 0.75 * (1 - on), 0.75 * on * (1 - on), 0.75 * on * on];
    expectExactly(odds(battle, 'A', GO, n), from(0, chances));
  });
});

test('exact odds agree with really playing the action', () => {
  const { battle } = battleOf(
    {
      waits: true,
      *run(ctx) {
        if (ctx.random.roll('2d4kh1') > 2) yield* ctx.play({ feat: 'hit' });
        if (ctx.random.chance(0.3)) ctx.followUp({ feat: 'hit' });
      },
    },
    { feats: { hit: { run: (ctx) => void (ctx.state.n += ctx.random.pick([1, 1, 2])) } } },
  );
  const played = Array.from({ length: 3000 }, (_, seed) => {
    const fork = battle.fork({ seed });
    fork.declare('A', GO);
    fork.runRound();
    return fork.state.n;
  });
  const { exact, outcomes } = odds(battle, 'A', GO, n);
  expect([exact, outcomes.map(({ value }) => value)]).toEqual([true, [0, 1, 2, 3, 4]]);
  for (const { value, chance } of outcomes)
    expect(Math.abs(played.filter((each) => each === value).length / 3000 - chance)).toBeLessThan(
      0.025,
    );
});

describe('sampling', () => {
  function expectAbout({ exact, outcomes }, value, chance) {
    expect(exact).toBe(false);
    expect(outcomes.find((each) => each.value === value).chance).toBeCloseTo(chance, 1);
  }
  const untilNotOne = ({ int }) => {
    for (;;) {
      const face = int(1, 5);
      if (face > 1) return face === 2;
    }
  };

  test.each([
    ['float', ({ float }) => float() < 0.25],
    ['a float on only one way', ({ int, float }) => int(1, 2) === 2 && float() < 0.5],
    ['a shuffle', ({ shuffle }) => shuffle([1, 2, 3, 4])[0] === 1],
    ['a wide range', ({ int }) => int(1, 4e12) <= 1e12],
    ['a reroll with no end', untilNotOne],
  ])('for %s', (_, roll) => expectAbout(oddsOf(roll), true, 0.25));

  test('for a chain that only the dice end', () => {
    const { battle } = battleOf(
      (ctx) => void (ctx.random.chance(0.25) && (ctx.state.n++, ctx.followUp(GO))),
      { limits: { steps: 50 } },
    );
    expectAbout(odds(battle, 'A', GO, n), 0, 0.75);
  });

  test('it takes as many samples as it is told, and the same ones each time', () => {
    const sample = () => oddsOf(({ float }) => float(), { samples: 4 });
    expect(sample().outcomes.map(({ chance }) => chance)).toEqual([0.25, 0.25, 0.25, 0.25]);
    expect(sample()).toEqual(sample());
  });

  const withDeck = (read) => {
    const actors = [{ id: 'A', deck: [1, 2, 3, 4].map((id) => ({ id })) }];
    const rules = { deck: { handSize: 0, events: true } };
    const run = (ctx) => void (ctx.state.n = read(ctx.deck('A')));
    return odds(battleOf(run, rules, { actors }).battle, 'A', GO, n);
  };

  test.each([
    ['a draw', (deck) => drawCards(deck)[0].id],
    ['a look at the top card', (deck) => deck.draw.at(-1).id],
    ['a reshuffle', (deck) => (reshuffle(deck), deck.draw[0].id)],
  ])('for %s', (_, read) => expectAbout(withDeck(read), 1, 0.25));

  test('but not for counting a pile', () => {
    expectExactly(
      withDeck((deck) => deck.draw.length + deck.hand.length),
      [[4, 1]],
    );
  });
});

describe('measure', () => {
  const { battle } = battleOf((ctx) => void (ctx.state.n = ctx.random.int(0, 5)));

  test('equal data is merged, and only that', () => {
    const values = [{ a: 1, b: [2] }, { b: [2], a: 1, c: undefined }, 1, '1', null, undefined];
    const result = odds(battle, 'A', GO, ({ state }) => values[state.n]);
    expectExactly(result, [[values[0], 2], ...values.slice(2).map((value) => [value, 1])]);
  });

  const loop = {};
  loop.self = loop;
  test.each([
    [() => ({ dead: [new Set()] }), 'its value.dead[0] is a Set'],
    [() => NaN, 'its value is NaN'],
    [async () => 1, 'its value is a Promise'],
    [() => n, 'its value is a function'],
    [() => loop, 'its value contains itself'],
    [undefined, 'measure must be a function'],
  ])('a bad one is named: %#', (measure, message) => {
    expect(() => odds(battle, 'A', GO, measure)).toThrow(message);
  });

  test('bad options are named', () => {
    expect(() => odds(battle, 'A', GO, n, { limit: 0 })).toThrow('limit');
    expect(() => odds(battle, 'A', GO, n, { samples: 1.5 })).toThrow('samples');
    expect(() => odds(battle, 'A', GO, n, { limits: 5 })).toThrow('Did you mean "limit"?');
  });
});

test('rules that keep data outside the state are named', () => {
  let sides = 2;
  expect(() => oddsOf(({ int }) => int(1, sides++))).toThrow('another way on the same dice');
});
