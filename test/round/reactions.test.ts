import { LimitError, RuleError } from 'roundkeeper';
import { describe, expect, test } from 'vitest';
import { finishRound, ofType, PLANNINGS, smallBattle, turnsOf } from '../support/battles.js';

const PARRY = { feat: 'parry' };
const DODGE = { feat: 'dodge' };
const played = (events) => ofType(events, 'actionEnd').map((e) => `${e.actor} ${e.action.feat}`);
const refusal = (code) => expect.objectContaining({ code });

/** A's `attack` runs `prompt`, then follows up with a `land` that logs its damage. */
function attack(prompt, { feats, ...rules } = {}) {
  const made = smallBattle({
    ...rules,
    feats: {
      attack: {
        run(ctx) {
          prompt(ctx);
          ctx.state.blow = ctx.followUp({ feat: 'land', damage: 4 });
        },
      },
      land: { internal: true, run: (ctx, { damage }) => ctx.state.log.push(damage) },
      parry: { internal: true, run: (ctx) => ctx.amend(ctx.state.blow, { damage: 1 }) },
      dodge: { run: (ctx) => ctx.cancelAction(ctx.state.blow) },
      ...feats,
    },
  });
  return { ...made, id: made.battle.perform('A', { feat: 'attack' }) };
}
const offer = (ctx) => ctx.offer('B', [PARRY, DODGE]);
const ask = (ctx) => ctx.ask('B');
const aiOfB = (answer) => (ctx, offered) => (offered ? answer(offered, ctx) : undefined);

describe.each(PLANNINGS)('under %s planning', (planning) => {
  test.each([
    [0, [1], ['A attack', 'B parry', 'A land']],
    [1, [], ['A attack', 'B dodge']],
    [null, [4], ['A attack', 'A land']],
  ])('an offer waits, and the answer %s plays before the follow-up', (index, log, order) => {
    const { battle, events, id } = attack(offer, { planning });
    expect(battle.runRound()).toBe('waiting');
    expect(battle.requests).toMatchObject([
      { kind: 'react', actor: 'B', options: [PARRY, DODGE], cause: { id, actor: 'A' } },
    ]);
    battle.react('B', index);
    finishRound(battle);
    expect(battle.state.log).toEqual(log);
    expect(played(events)).toEqual(order);
    expect(turnsOf(events)).toEqual(['A', 'B', 'C']);
  });

  test('an ask has a fresh budget, and lasts until the commit', () => {
    const { battle, events } = attack(ask, { planning, budget: 2 });
    for (let count = 0; count < 2; count++) {
      battle.runRound();
      expect(battle.requests).toMatchObject([{ kind: 'declare', actor: 'B' }]);
      battle.declare('B', { feat: 'wait' });
    }
    expect(battle.runRound()).toBe('waiting');
    expect(() => battle.declare('B', { feat: 'wait' })).toThrow(refusal('overBudget'));
    battle.commit('B');
    finishRound(battle);
    expect(played(events)).toEqual(['A attack', 'B wait', 'B wait', 'A land']);
  });

  test.each([offer, ask])('play goes on when the prompted actor leaves (%#)', (prompt) => {
    const { battle, events } = attack(prompt, { planning });
    battle.runRound();
    battle.leave('B');
    expect(battle.requests).toEqual([]);
    expect(finishRound(battle)).toBe('roundEnd');
    expect(played(events)).toEqual(['A attack', 'A land']);
  });
});

test('a wrong answer is refused, and the offer stays open', () => {
  const { battle } = attack(offer);
  battle.runRound();
  const before = battle.requests;
  expect(() => battle.react('B', 2)).toThrow(refusal('malformed'));
  expect(() => battle.react('C', 0)).toThrow(refusal('notYourTurn'));
  expect(() => battle.commit('B')).toThrow(refusal('notYourTurn'));
  expect(battle.requests).toEqual(before);
});

test('only what can run is offered, and an empty offer asks nobody', () => {
  const feats = { never: { canRun: () => false, run() {} } };
  const { battle } = attack(
    (ctx) => {
      ctx.offer('C', [{ feat: 'never' }]);
      ctx.offer('B', [{ feat: 'never' }, DODGE]);
    },
    { feats },
  );
  battle.runRound();
  expect(battle.requests).toMatchObject([{ actor: 'B', options: [DODGE] }]);
});

test('a player cannot declare an internal feat, even when asked', () => {
  const { battle } = attack(ask);
  battle.runRound();
  expect(() => battle.declare('B', PARRY)).toThrow(/parry/);
  expect(battle.legalActions('B').map(({ feat }) => feat)).toEqual(['wait', 'attack', 'dodge']);
});

test('a reaction to a reaction resolves first, and each knows its cause', () => {
  const causes = [];
  const { battle, events } = attack((ctx) => ctx.offer('B', [{ feat: 'counter' }]), {
    hooks: { afterAction: (ctx) => causes.push(ctx.cause?.action.feat) },
    feats: {
      counter: {
        run(ctx) {
          ctx.offer('C', [PARRY]);
          ctx.followUp({ feat: 'wait' });
        },
      },
    },
  });
  for (const actor of ['B', 'C']) {
    battle.runRound();
    battle.react(actor, 0);
  }
  battle.runRound();
  expect(played(events)).toEqual(['A attack', 'B counter', 'C parry', 'B wait', 'A land']);
  expect(causes).toEqual([undefined, 'attack', 'counter', 'counter', 'attack']);
});

test('an offer from beforeAction plays ahead of the action, and may cancel it', () => {
  const { battle, events } = attack(() => {}, {
    hooks: {
      beforeAction: (ctx, { feat }) => feat === 'attack' && ctx.offer('B', [{ feat: 'foil' }]),
    },
    feats: { foil: { run: (ctx) => ctx.cancelAction(ctx.cause.id) } },
  });
  battle.runRound();
  battle.react('B', 0);
  battle.runRound();
  expect(played(events)).toEqual(['B foil']);
  expect(ofType(events, 'actionDropped')).toMatchObject([{ actor: 'A', reason: 'cancelled' }]);
});

test('an action that has started cannot be amended', () => {
  const { battle } = attack((ctx) => ctx.state.log.push(ctx.amend(ctx.actionId, { damage: 9 })));
  battle.runRound();
  expect(battle.state.log).toEqual([false, 4]);
});

test('a reaction that removes the attacker drops the blow', () => {
  const { battle, events } = attack((ctx) => ctx.offer('B', [{ feat: 'slay' }]), {
    feats: { slay: { run: (ctx) => ctx.leave(ctx.cause.actor) } },
    ai: aiOfB(([first]) => first),
  });
  expect(battle.runRound()).toBe('roundEnd');
  expect(ofType(events, 'actionDropped')).toMatchObject([{ actor: 'A', reason: 'left' }]);
});

test('an actor that leaves before its offer comes up is not asked', () => {
  const { battle } = attack((ctx) => {
    offer(ctx);
    ctx.leave('B');
    ask(ctx);
  });
  expect(battle.runRound()).toBe('roundEnd');
  expect(battle.state.log).toEqual([4]);
});

describe('the ai', () => {
  test.each([
    ['picks', (offered) => offered[0], 'roundEnd', [1]],
    ['picks by an equal action', () => [{ ...DODGE }], 'roundEnd', []],
    ['passes', () => [], 'roundEnd', [4]],
    ['leaves it to input', () => undefined, 'waiting', []],
  ])('%s', (_, answer, outcome, log) => {
    const { battle } = attack(offer, { ai: aiOfB(answer) });
    expect(battle.runRound()).toBe(outcome);
    expect(battle.state.log).toEqual(log);
  });

  test('that picks what was not offered is an error, and has passed', () => {
    const { battle } = attack(offer, { ai: aiOfB(() => ({ feat: 'wait' })) });
    expect(() => battle.runRound()).toThrow(RuleError);
    expect(battle.runRound()).toBe('roundEnd');
    expect(battle.state.log).toEqual([4]);
  });

  test.each([offer, ask])('sees the cause (%#)', (prompt) => {
    const ai = (ctx) => (ctx.cause?.action.feat === 'attack' ? PARRY : undefined);
    const { battle } = attack(prompt, { ai });
    expect(battle.runRound()).toBe('roundEnd');
    expect(battle.state.log).toEqual([1]);
  });

  test('that counters for ever meets the step limit', () => {
    const again = (ctx) => ctx.offer('B', [{ feat: 'counter' }]);
    const { battle } = attack(again, {
      limits: { steps: 50 },
      feats: { counter: { run: again } },
      ai: aiOfB(([first]) => first),
    });
    expect(() => battle.runRound()).toThrow(LimitError);
    expect(battle.runRound()).toBe('roundEnd');
  });
});

describe('perform', () => {
  test('plays first in the coming round, in call order and at no cost', () => {
    const { battle, events } = smallBattle({ budget: 1 });
    battle.declare('A', { feat: 'wait' });
    for (const actor of ['C', 'A', 'B']) battle.perform(actor, { feat: 'wait' });
    battle.runRound();
    expect(played(events)).toEqual(['C wait', 'A wait', 'B wait', 'A wait']);
  });

  test('plays next while an offer is open, and the offer comes back', () => {
    const { battle, events } = attack(offer);
    battle.runRound();
    battle.perform('C', { feat: 'wait' });
    expect(battle.runRound()).toBe('waiting');
    battle.react('B', 0);
    battle.runRound();
    expect(played(events)).toEqual(['A attack', 'C wait', 'B parry', 'A land']);
  });
});
