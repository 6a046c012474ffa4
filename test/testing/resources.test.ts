import { Battle, defineRules, drawCards, makeDeck } from 'roundkeeper';
import { CheckError, checkRules, rig, strict, StrictError } from 'roundkeeper/testing';
import { describe, expect, test } from 'vitest';

/** Rules with every addition. `fault` runs inside the query that is named. */
function rulesWith(name, fault) {
  const query = (own, read) => (given) => {
    if (own === name) fault(given.state ?? given, given);
    return read(given);
  };
  return defineRules({
    planning: 'onTurn',
    budget: 1,
    resources: {
      mana: {
        size: query('size', () => 3),
        start: query('start', () => 2),
        gain: query('gain', () => 1),
        refill: 'turnStart',
      },
      reaction: { size: 1, refill: 'roundStart' },
    },
    stages: [{ name: 'fight', again: query('again', ({ state }) => state.bouts % 2 === 1) }],
    featsOf: query('featsOf', ({ actor }) => (actor === 'mage' ? ['bolt', 'flee'] : ['bolt'])),
    onlyOptions: true,
    decks: query('decks', (state) => [state.luck]),
    feats: {
      bolt: {
        cost: { mana: 2 },
        targeted: true,
        waits: true,
        options: (ctx) => ctx.actors().filter((id) => id !== ctx.actor),
        *run(ctx, { target }) {
          ctx.offer(target, [{ feat: 'ward' }]);
          yield* ctx.playQueued();
          const { luck } = ctx.state;
          ctx.state.hp -= drawCards(luck, 1, ctx.random.float)[0];
          luck.discard.push(luck.hand.pop());
          if (ctx.state.hp <= 0) ctx.endBattle();
        },
      },
      ward: { internal: true, cost: { reaction: 1 }, run: (ctx) => ctx.state.hp++ },
      flee: { run: (ctx) => ctx.endRound() },
    },
    hooks: { stageEnd: (ctx) => ctx.state.bouts++ },
  });
}
const setup = () => ({
  state: { hp: 12, bouts: 0, marks: 0, luck: makeDeck([2, 3, 4]) },
  actors: ['mage', 'imp'],
});

function playStrictly(rules) {
  const battle = strict(new Battle(rules, setup()));
  while (battle.runRound() === 'waiting') battle.apply(battle.legalInputs().at(-1));
}

test('sound rules pass strict and checkRules', () => {
  expect(() => playStrictly(rulesWith())).not.toThrow();
  expect(checkRules(rulesWith(), setup, { games: 4 })).toMatchObject({ ended: 4, warnings: [] });
});

test('a rig plays an action for free, and an offer in it is paid for', () => {
  const { battle, play } = rig(rulesWith(), {
    ...setup(),
    setup: (ctx) => ctx.addResource('mage', 'mana', -1),
  });
  strict(battle);
  play('mage', { feat: 'bolt', target: 'imp' }, { picks: [0] });
  expect(battle.state.hp).toBe(12 + 1 - 4);
  expect(battle.actorInfo('mage').resources.mana.left).toBe(1);
  expect(battle.actorInfo('imp').resources.reaction.left).toBe(0);
  // The imp has no reaction left to be offered, and neither featsOf nor onlyOptions binds a rig.
  play('imp', { feat: 'bolt', target: 'imp' }, { picks: [0] });
  play('imp', { feat: 'flee' });
  expect(battle.state.hp).toBe(9 - 3);
});

describe.each(['size', 'gain', 'start', 'featsOf', 'again', 'decks'])('a faulty %s', (name) => {
  test.each([
    ['writes', (state) => state.marks++, 'changed state.marks'],
    ['calls Math.random', () => Math.random(), 'Math.random'],
  ])('that %s is named', (_, fault, deed) => {
    const rules = rulesWith(name, fault);
    const message = new RegExp(`${name}\\b.*${deed}`);
    expect(() => checkRules(rules, setup)).toThrow(CheckError);
    expect(() => checkRules(rules, setup)).toThrow(message);
    // Only copies ask for the decks, and those are not strict.
    if (name === 'decks') return;
    expect(() => playStrictly(rules)).toThrow(StrictError);
    expect(() => playStrictly(rules)).toThrow(message);
  });

  test('gets no dice', () => {
    const rules = rulesWith(name, (_, ctx) => ctx.random.float());
    expect(() => checkRules(rules, setup)).toThrow(new RegExp(`${name}\\b.*threw`));
  });
});

test('checkRules names a decks rule that lists copies', () => {
  const rules = { ...rulesWith(), decks: (state) => [structuredClone(state.luck)] };
  expect(() => checkRules(rules, setup)).toThrow(/decks listed a deck .* not in the state/);
});
