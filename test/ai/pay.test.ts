import { Battle, defineRules, RuleError } from 'roundkeeper';
import { odds, preview } from 'roundkeeper/ai';
import { expect, test } from 'vitest';

const PAY = { pay: true };
const BOLT = { feat: 'bolt' };
const report = (ctx) => {
  ctx.state.seen = [ctx.paid, ctx.budget(ctx.actor), ctx.resource(ctx.actor, 'mana')];
};

function start(cost, more = {}) {
  const rules = defineRules({
    planning: 'onTurn',
    budget: 3,
    resources: { mana: { size: 5, refill: 'never' } },
    feats: {
      bolt: { cost, run: report },
      whirl: {
        cost: (ctx) => ctx.budget(ctx.actor),
        run: (ctx) => (ctx.state.damage += 5 * ctx.paid),
      },
      gamble: { cost: 2, run: (ctx) => (ctx.state.damage += ctx.paid * ctx.random.int(1, 2)) },
      chain: { cost: { budget: 1, mana: 1 }, run: (ctx) => ctx.followUp(BOLT) },
      taunt: { run: (ctx) => ctx.offer('b', [BOLT]) },
      prod: { run: (ctx) => ctx.ask('a') },
    },
    ...more,
  });
  return new Battle(rules, { state: { damage: 0 }, actors: ['a', 'b'] });
}

function play(battle, actor, action) {
  battle.declare(actor, action);
  battle.runRound();
  return battle;
}

function inTurn(cost) {
  const battle = start(cost);
  battle.runRound();
  return battle;
}

test('an attack that spends all 3 energy, for 5 damage each, previews as 15', () => {
  const battle = inTurn(1);
  const whirl = { feat: 'whirl' };
  expect(preview(battle, 'a', whirl).state.damage).toBe(0);
  expect(preview(battle, 'a', whirl, PAY).state.damage).toBe(15);
  expect(preview(battle, 'a', whirl, { ...PAY, side: 'a' }).state.damage).toBe(15);
  expect(preview(play(battle, 'a', BOLT), 'a', whirl, PAY).state.damage).toBe(10);
});

test('it takes what play takes, and nothing from the real battle', () => {
  const battle = inTurn({ budget: 2, mana: 3 });
  const before = battle.checksum();
  expect(preview(battle, 'a', BOLT, PAY).state.seen).toEqual([2, 1, 2]);
  expect(preview(battle, 'a', BOLT, { pay: false }).state.seen).toEqual([0, 3, 5]);
  expect(battle.checksum()).toBe(before);
  expect(play(battle, 'a', BOLT).state.seen).toEqual([2, 1, 2]);
});

test('a cost that is too high is taken down to 0, and a follow-up is free', () => {
  const battle = inTurn({ budget: 4, mana: 9 });
  expect(preview(battle, 'a', BOLT, PAY)).toMatchObject({
    outcome: 'done',
    state: { seen: [4, 0, 0] },
  });
  expect(preview(battle, 'a', { feat: 'chain' }, PAY).state.seen).toEqual([0, 2, 4]);
});

test.each([
  ['taunt', 'b', (battle) => battle.react('b', 0), [0, 3, 2]],
  ['prod', 'a', (battle) => battle.declare('a', BOLT), [2, 1, 2]],
])('after %s, the answer is paid for as in play', (feat, actor, answer, seen) => {
  const battle = play(inTurn({ budget: 2, mana: 3 }), 'a', { feat });
  expect(preview(battle, actor, BOLT, PAY).state.seen).toEqual(seen);
  answer(battle);
  battle.runRound();
  expect(battle.state.seen).toEqual(seen);
});

test('it works between rounds, with stages and with no budget', () => {
  const seen = (more) =>
    preview(start({ budget: 2, mana: 1 }, { planning: 'free', ...more }), 'a', BOLT, PAY).state
      .seen;
  expect(seen()).toEqual([2, 1, 4]);
  expect(seen({ budget: undefined })).toEqual([2, Infinity, 4]);
  expect(seen({ stages: [{ name: 'cast', budget: 5 }] })).toEqual([2, 3, 4]);
});

test('odds pays on each way', () => {
  expect(odds(inTurn(1), 'a', { feat: 'gamble' }, ({ state }) => state.damage, PAY)).toMatchObject({
    exact: true,
    outcomes: [
      { value: 2, chance: 0.5 },
      { value: 4, chance: 0.5 },
    ],
  });
});

test('a bad pay or cost is named', () => {
  expect(() => preview(inTurn(1), 'a', BOLT, { pay: 1 })).toThrow(/pay must be true or false/);
  const look = () =>
    preview(
      inTurn(() => ({ mnaa: 1 })),
      'a',
      BOLT,
      PAY,
    );
  expect(look).toThrow(RuleError);
  expect(look).toThrow(/mnaa/);
});
