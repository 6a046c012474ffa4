// Faults that players have met in other turn-based engines, under every order and planning mode.
import { byCharge, byInitiative, bySides } from 'roundkeeper';
import { describe, expect, test } from 'vitest';
import {
  byTable,
  finishRound,
  ofType,
  PLANNINGS,
  smallBattle,
  turnsOf,
} from '../support/battles.js';

const scores = { A: 3, B: 2, C: 1, 0: 2, 1: 1 };
const orders = {
  initiative: byTable(scores),
  'initiative, once': byTable(scores, { rescore: 'once' }),
  'initiative, each turn': byTable(scores, { rescore: 'turn' }),
  sides: bySides(),
  alternate: bySides({ activation: 'alternate' }),
  charge: byCharge({ speed: () => 10 }),
};
const setUps = Object.keys(orders)
  .flatMap((name) => PLANNINGS.map((planning) => [name, planning]))
  .filter(([name, planning]) => name !== 'charge' || planning === 'free' || planning === 'onTurn');

describe.each(setUps)('by %s, planning %s', (name, planning) => {
  /** In round 1, each actor named in `deeds` plays one action that does its deed. */
  function play(deeds, { rounds = 1, actors = ['A', 'B', 'C'], ...rules } = {}) {
    const left = { ...deeds };
    const hooked = [];
    const made = smallBattle(
      {
        order: orders[name],
        planning,
        ai(ctx) {
          if (!left[ctx.actor]) return [];
          delete left[ctx.actor];
          return [{ feat: 'deed' }];
        },
        feats: { deed: { run: (ctx) => void deeds[ctx.actor](ctx) } },
        hooks: {
          turnStart: (ctx) => hooked.push(`+${ctx.actor}`),
          turnEnd: (ctx) => hooked.push(`-${ctx.actor}`),
        },
        ...rules,
      },
      { actors },
    );
    for (let round = 0; round < rounds; round++) expect(finishRound(made.battle)).toBe('roundEnd');
    const ended = ofType(made.events, 'turnEnd').map((event) => event.actor);
    expect(ended.toSorted()).toEqual(turnsOf(made.events).toSorted());
    return {
      ...made,
      turns: turnsOf(made.events).join(''),
      ended: ended.join(''),
      hooked: hooked.join(''),
    };
  }

  test('the last actor is removed in its own turn: the round ends once', () => {
    const { turns, events } = play({ C: (ctx) => ctx.leave('C') }, { rounds: 2 });
    expect([turns, ofType(events, 'roundEnd').length]).toEqual(['ABCAB', 2]);
  });

  test.each([
    ['A', 'ABCBC'],
    ['C', 'ABAB'],
  ])("%s is removed in B's turn: B stays active", (id, expected) => {
    const { turns, battle } = play(
      { B: (ctx) => (ctx.leave(id), ctx.state.log.push(ctx.actor)) },
      { rounds: 2 },
    );
    expect([turns, battle.state.log]).toEqual([expected, ['B']]);
  });

  test("someone joins in B's turn: no turn hook fires for it", () => {
    expect(play({ B: (ctx) => ctx.join('D') }).hooked).toMatch(/^\+A-A\+B-B\+C-C(\+D-D)?$/);
  });

  test('a round with no actors ends at once', () => {
    const { events, hooked } = play({}, { actors: [] });
    expect([events.map((event) => event.type), hooked]).toEqual([['roundStart', 'roundEnd'], '']);
  });

  test('ids 0 and 1 take turns', () => {
    expect(play({}, { actors: [0, 1], rounds: 2 }).turns).toBe('0101');
  });

  test('a summon dies in its own turn: the next actor goes', () => {
    const summon = (ctx) => (ctx.join('S'), ctx.actNext('S'), ctx.enqueue({ feat: 'die' }, 'S'));
    const feats = { deed: { run: summon }, die: { run: (ctx) => ctx.leave('S') } };
    expect(play({ A: summon }, { feats, rounds: 2 }).turns).toBe('ASBCABC');
  });

  test('A hurries C: nobody who has acted moves', () => {
    const answers = [];
    const { turns } = play(
      { A: (ctx) => ctx.actNext('C'), C: (ctx) => answers.push(ctx.actNext('C')) },
      { rounds: 1 },
    );
    expect([turns, answers]).toEqual(['ACB', [false]]);
  });

  test('A and B both target C, and A kills it: B fizzles', () => {
    const feats = { deed: { canRun: (ctx) => ctx.has('C'), run: (ctx) => ctx.leave('C') } };
    expect(ofType(play({ A: 1, B: 1 }, { feats }).events, 'actionDropped')).toMatchObject([
      { actor: 'B', reason: 'fizzled' },
    ]);
  });

  test('an actor that has acted, left and rejoined does not act again', () => {
    expect(play({ B: (ctx) => (ctx.leave('A'), ctx.join('A', { late: 'next' })) }).turns).toBe(
      'ABC',
    );
  });

  test('a skip takes one turn, in this round or the next', () => {
    const { turns, events } = play(
      { B: (ctx) => ['A', 'C'].forEach((id) => ctx.skipTurn(id)) },
      { rounds: 3 },
    );
    expect([turns, ofType(events, 'turnSkipped').map((event) => event.actor)]).toEqual([
      'AB' + 'BC' + 'ABC',
      ['C', 'A'],
    ]);
  });

  test('an extra turn comes right after the present one', () => {
    expect(play({ A: (ctx) => ctx.extraTurn('C') }, { rounds: 2 }).turns).toBe('ACBC' + 'ABC');
  });

  test('endTurn lets follow-ups play and drops the rest', () => {
    const wait = { feat: 'wait' };
    const { events } = play({ A: (ctx) => (ctx.enqueue(wait), ctx.endTurn(), ctx.followUp(wait)) });
    expect([ofType(events, 'actionEnd').length, ofType(events, 'actionDropped').length]).toEqual([
      2, 1,
    ]);
  });

  if (name === 'charge') {
    test.each([
      (ctx) => ctx.swap('A', 'C'),
      (ctx) => ctx.delayTurn('A', { after: 'C' }),
      (ctx) => ctx.setInitiative('A', 1),
      (ctx) => ctx.reverseSides(),
      (ctx) => ctx.passLead('A'),
    ])('%s has no meaning', (A) => {
      expect(() => play({ A })).toThrow(/has no meaning under byCharge/);
    });
    return;
  }

  test('active A swaps with C: C, B, then A, whose hooks fire once', () => {
    const { hooked, events } = play({ A: (ctx) => ctx.swap('A', 'C') });
    expect(hooked).toBe('+A+C-C+B-B-A');
    expect(events.filter((event) => /Delayed|Resumed/.test(event.type))).toMatchObject([
      { actor: 'A' },
      { actor: 'A' },
    ]);
  });

  test('a delayed actor that leaves still gets its turnEnd', () => {
    expect(play({ A: (ctx) => ctx.delayTurn('A'), B: (ctx) => ctx.leave('A') }).ended).toBe('BAC');
  });

  if (name.startsWith('initiative')) {
    test("an initiative is edited in B's turn: nobody acts twice, and no hook fires", () => {
      const B = (ctx) => [
        ctx.setInitiative('A', -5),
        ctx.setInitiative('B', -9),
        ctx.setInitiative('C', 99),
      ];
      expect(play({ B }).hooked).toBe('+A-A+B-B+C-C');
    });

    test('actNext survives a rescore', () => {
      expect(play({ A: (ctx) => (ctx.actNext('C'), ctx.rescore()) }).turns).toBe('ACB');
    });
  } else {
    test('setInitiative has no meaning', () => {
      expect(() => play({ A: (ctx) => ctx.setInitiative('A', 1) })).toThrow(
        /no meaning under bySides. It needs byInitiative/,
      );
    });
  }
});

test("when ties are shuffled, one actor's actions keep their order", () => {
  const note = { targeted: true, run: (ctx, { target }) => ctx.state.log.push(ctx.actor + target) };
  const ai = () => [1, 2, 3].map((target) => ({ feat: 'note', target }));
  const { battle } = smallBattle({
    order: byInitiative({ score: () => 1, ties: 'random' }),
    feats: { note },
    ai,
  });
  const seen = new Set();
  for (let round = 0; round < 60; round++) {
    battle.runRound();
    const log = battle.state.log.splice(0).join('');
    expect(log).toMatch(/^((.)1\2[2]\2[3]){3}$/);
    seen.add(log);
  }
  expect(seen.size).toBe(6);
});
