import { Battle, defineRules } from 'roundkeeper';
import { autoplay, searchBot } from 'roundkeeper/ai';
import { expect, test } from 'vitest';

const hit = (cost, damage) => ({ cost, run: (ctx) => (ctx.state.damage += damage) });
const FEATS = { strike: hit(1, 3), zap: hit({ mana: 1 }, 1) };

function start(more, actors = ['a']) {
  const rules = defineRules({
    resources: { mana: { size: 2, refill: 'never' } },
    feats: FEATS,
    hooks: { roundEnd: (ctx) => ctx.endBattle() },
    ...more,
  });
  return new Battle(rules, { state: { damage: 0 }, actors });
}

const byDamage = ({ state }) => 0.5 + Math.atan(state.damage / 5) / Math.PI;
const botFor = (score = byDamage) => searchBot({ score, iterations: 60, seed: 1 });

/** Has the bot play side `a`, and gives what it sent. */
function playOut(battle, bot) {
  const sent = [];
  while (battle.runRound() === 'waiting' && sent.length < 40) {
    const input = bot.decide(battle, 'a');
    sent.push(input.action?.feat ?? input.type);
    battle.apply(input);
  }
  return sent;
}

test.each(['onTurn', 'ahead', 'simultaneous'])(
  'under %s, autoplay spends resources after the budget',
  async (planning) => {
    const battle = start({ planning, budget: 1 });
    battle.runRound();
    battle.declare('a', { feat: 'strike' });
    await Promise.all([
      autoplay(battle, { sides: ['a'], decide: botFor().decide }),
      battle.playRound(),
    ]);
    expect(battle.state.damage).toBe(5);
  },
);

test.each([
  [undefined, 'strike'],
  [undefined, 'zap'],
  [1, 'strike'],
])('between rounds, with a budget of %s and after a %s, it plans the rest', (budget, feat) => {
  const battle = start({ budget });
  const bot = botFor();
  battle.declare('a', { feat });
  for (let left = 2; left; left--) battle.apply(bot.decide(battle, 'a'));
  expect(() => bot.decide(battle, 'a')).toThrow(/no legal input/);
  battle.runRound();
  expect(battle.state.damage).toBe(5);
});

test('a deep pool is not taken for an endless one', () => {
  let scored = 0;
  const bot = botFor((future) => (scored++, byDamage(future)));
  const battle = start({
    planning: 'onTurn',
    resources: { mana: { size: 500, refill: 'never' } },
    feats: { zap: FEATS.zap },
  });
  battle.runRound();
  expect(bot.decide(battle, 'a').action).toEqual({ feat: 'zap' });
  // An endless input takes a further search for each place that it reaches.
  expect(scored).toBeLessThanOrEqual(60);
});

test('it does not trade two resources back and forth for ever', () => {
  const trade = (from, to) => ({ cost: { [from]: 1 }, run: (ctx) => ctx.addResource('a', to, 1) });
  const battle = start({
    planning: 'onTurn',
    resources: { mana: { size: 2, refill: 'never' }, rage: { size: 2, refill: 'never' } },
    feats: { fume: trade('mana', 'rage'), calm: trade('rage', 'mana') },
    hooks: { turnEnd: (ctx) => ctx.state.damage--, roundEnd: (ctx) => ctx.endBattle() },
  });
  expect(playOut(battle, botFor()).at(-1)).toBe('commit');
});

test.each(['a', 'b'])('a free action that only changes the mana of %s is seen to help', (whose) => {
  const mana = (ctx) => ctx.resource(whose, 'mana');
  const battle = start(
    {
      planning: 'onTurn',
      feats: { drain: { cost: 0, run: (ctx) => ctx.addResource(whose, 'mana', -1) } },
      hooks: {
        turnEnd(ctx) {
          ctx.state.damage = -mana(ctx);
          ctx.endBattle();
        },
      },
    },
    ['a', 'b'],
  );
  expect(playOut(battle, botFor())).toEqual(['drain', 'drain', 'commit']);
});
