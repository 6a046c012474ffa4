import { odds, preview } from 'roundkeeper/ai';
import { describe, expect, test } from 'vitest';
import { battleOf, chooses, GO } from './support.js';

const n = ({ state }) => state.n;

describe('a play that stops short', () => {
  const { battle } = battleOf({
    waits: true,
    *run(ctx) {
      if (!ctx.random.chance(0.25)) return;
      [ctx.state.n] = yield* ctx.choose('B', 'wound', [4, 7]);
    },
  });

  test('is reported with its share, exact or sampled', () => {
    expect(odds(battle, 'A', GO, n)).toMatchObject({ exact: true, unfinished: 0.25 });
    const { unfinished, margin } = odds(battle, 'A', GO, n, { limit: 1, samples: 200 });
    expect(Math.abs(unfinished - 0.25)).toBeLessThan(margin);
    expect(margin).toBeLessThan(0.08);
  });

  test('is finished by picks, which start anew on each way', () => {
    expect(odds(battle, 'A', GO, n, { picks: [1] })).toEqual({
      exact: true,
      unfinished: 0,
      margin: 0,
      outcomes: [
        { value: 0, chance: 0.75 },
        { value: 7, chance: 0.25 },
      ],
    });
  });

  test('names a pick that does not fit', () => {
    expect(() => odds(battle, 'A', GO, n, { picks: [2] })).toThrow(/picks\[0\] does not answer/);
    expect(() => preview(battle, 'A', GO, { picks: 1 })).toThrow(/picks must be an array/);
  });
});

test("picks answer an offer and an ask, whose target becomes the copy's", () => {
  const hit = { targeted: true, run: (_, { target }) => target.hp-- };
  const go = (ctx) => {
    ctx.offer('B', [{ feat: 'chooses' }]);
    ctx.ask('C');
  };
  const state = { log: [], orc: { hp: 5 } };
  const { battle } = battleOf(go, { feats: { hit, chooses } }, { state });
  const picks = [0, [2], { feat: 'hit', target: battle.state.orc }, null];
  expect(preview(battle, 'A', GO, { picks })).toMatchObject({
    outcome: 'done',
    state: { log: ['asked', 'z'], orc: { hp: 4 } },
  });
  expect(battle.state.orc.hp).toBe(5);
  expect(preview(battle, 'A', GO, { picks: [null] }).outcome).toBe('waiting');
});

describe('the margin', () => {
  const sampled = (p, samples) => {
    const { battle } = battleOf((ctx) => void (ctx.state.n = Number(ctx.random.float() < p)));
    return odds(battle, 'A', GO, n, { samples });
  };

  test('is not 0 when every sample agrees', () => {
    const { outcomes, margin } = sampled(1e-9, 100);
    expect(outcomes).toHaveLength(1);
    expect(margin).toBeGreaterThan(1 - 0.025 ** (1 / 100));
    expect(margin).toBeLessThan(0.05);
  });

  test('holds any true chance at least 19 times out of 20', () => {
    const samples = 40;
    const { battle } = battleOf((ctx) => void ctx.random.float());
    const margins = Array.from({ length: samples + 1 }, (_, hits) => {
      let taken = 0;
      return odds(battle, 'A', GO, () => taken++ < hits, { samples }).margin;
    });
    for (let p = 0.001; p < 1; p += 0.002) {
      let [covered, chance] = [0, (1 - p) ** samples];
      margins.forEach((margin, hits) => {
        if (Math.abs(hits / samples - p) <= margin) covered += chance;
        chance *= ((samples - hits) * p) / ((hits + 1) * (1 - p));
      });
      expect(covered).toBeGreaterThanOrEqual(0.95);
    }
  });

  test('holds the chance to win a fight that has too many ways', () => {
    const { battle } = battleOf(({ state, random }) => {
      let [own, foe] = [12, 12];
      while (own && foe)
        if (random.chance(0.6)) foe--;
        else own--;
      state.n = Number(!foe);
    });
    const wins = (own, foe) =>
      !foe ? 1 : !own ? 0 : 0.6 * wins(own, foe - 1) + 0.4 * wins(own - 1, foe);
    const { exact, outcomes, margin } = odds(battle, 'A', GO, n, { limit: 50 });
    expect(exact).toBe(false);
    expect(Math.abs(outcomes[1].chance - wins(12, 12))).toBeLessThan(margin);
    expect(margin).toBeLessThan(0.03);
  });
});

describe('with a deck and a guess', () => {
  const deck = () => [1, 2, 3, 4].map((id) => ({ id }));
  const oddsWith = (guess) => {
    const { battle } = battleOf(
      (ctx) => void (ctx.state.n += Number(ctx.random.chance(0.75))),
      { deck: { handSize: 2 }, fog: { guess } },
      { actors: ['A', 'B'].map((id) => ({ id, deck: deck() })) },
    );
    battle.runRound();
    return odds(battle, 'A', GO, n, { side: 'A', samples: 60 });
  };

  test.each([
    ['counts a hidden hand', (ctx) => (ctx.state.n = ctx.deck('B').hand.length)],
    ['reads its own hand', (ctx) => (ctx.state.n = ctx.deck('A').hand[0].id)],
  ])('a guess that %s is exact', (_, guess) => {
    const { exact, outcomes } = oddsWith(guess);
    expect([exact, outcomes.map(({ chance }) => chance)]).toEqual([true, [0.25, 0.75]]);
  });

  test.each([
    ['reads a hidden hand', (ctx) => (ctx.state.n = ctx.deck('B').hand[0].id)],
    ['reads its own draw pile', (ctx) => (ctx.state.n = ctx.deck('A').draw.at(-1).id)],
    ['clones a hand', (ctx) => (ctx.state.n = structuredClone(ctx.deck('B').hand)[0].id)],
    ['rolls dice', (ctx) => (ctx.state.n = ctx.random.int(1, 4))],
  ])('a guess that %s is sampled', (_, guess) => {
    const { exact, outcomes } = oddsWith(guess);
    expect(exact).toBe(false);
    expect(outcomes.length).toBeGreaterThan(2);
  });
});
