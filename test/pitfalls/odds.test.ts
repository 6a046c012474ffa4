import { moveItem } from 'roundkeeper';
import { odds } from 'roundkeeper/ai';
import { describe, expect, test } from 'vitest';
import { smallBattle } from '../support/battles.js';

describe('a fight goes on until one falls', () => {
  const HITS = { A: 0.6, B: 0.5 };
  const other = (id) => (id === 'A' ? 'B' : 'A');

  /** The chance that B falls and the number of paths, worked out without the library. */
  function solve(hp, blows, by = 'A', known = new Map()) {
    if (!hp.A || !hp.B || !blows) return { chance: hp.B ? 0 : 1, paths: 1 };
    const key = `${hp.A} ${hp.B} ${blows}`;
    if (!known.has(key)) {
      const foe = other(by);
      const [hit, miss] = [1, 0].map((lost) =>
        solve({ ...hp, [foe]: hp[foe] - lost }, blows - 1, foe, known),
      );
      known.set(key, {
        chance: HITS[by] * hit.chance + (1 - HITS[by]) * miss.chance,
        paths: hit.paths + miss.paths,
      });
    }
    return known.get(key);
  }

  function chanceToKill(state, blows, options = {}) {
    function run(ctx) {
      for (let i = 0, by = 'A'; i < blows && ctx.state.A && ctx.state.B; i++, by = other(by))
        if (ctx.random.chance(HITS[by])) ctx.state[other(by)]--;
    }
    const { battle } = smallBattle({ feats: { fight: { run } } }, { state });
    const result = odds(battle, 'A', { feat: 'fight' }, ({ state }) => !state.B, options);
    return { ...result, chance: result.outcomes.find(({ value }) => value)?.chance ?? 0 };
  }

  test.each([
    ['likely', { A: 12, B: 11 }],
    ['even', { A: 10, B: 12 }],
    ['all but hopeless', { A: 8, B: 24 }],
  ])('by over 10²¹ paths, the margin holds the true chance of a kill that is %s', (_, hp) => {
    const truth = solve(hp, 240);
    expect(truth.paths).toBeGreaterThan(1e21);
    const { exact, chance, margin, unfinished } = chanceToKill(hp, 240, { limit: 100 });
    expect([exact, unfinished]).toEqual([false, 0]);
    expect(Math.abs(chance - truth.chance)).toBeLessThanOrEqual(margin);
    expect(margin).toBeLessThan(0.032);
  });

  test('a short one is exact, with no margin', () => {
    const { exact, chance, margin } = chanceToKill({ A: 2, B: 2 }, 8);
    expect([exact, margin]).toEqual([true, 0]);
    expect(chance).toBeCloseTo(solve({ A: 2, B: 2 }, 8).chance, 12);
  });
});

test('a draw by pick and moveItem has exact odds, without replacement', () => {
  function run({ state: { pile, hand }, random }) {
    for (const _ of [1, 2]) moveItem(pile, hand, random.pick(pile));
  }
  const state = { pile: ['ace', 'ace', 'two', 'six'], hand: [] };
  const { battle } = smallBattle({ feats: { draw: { run } } }, { state });
  const aces = ({ state }) => state.hand.filter((card) => card === 'ace').length;
  expect(odds(battle, 'A', { feat: 'draw' }, aces)).toMatchObject({
    exact: true,
    outcomes: [1, 4, 1].map((sixths, value) => ({ value, chance: expect.closeTo(sixths / 6, 12) })),
  });
});
