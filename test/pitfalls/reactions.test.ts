import { Battle } from 'roundkeeper';
import { describe, expect, test } from 'vitest';
import { ofType, smallBattle } from '../support/battles.js';

describe('two shields could absorb a blow', () => {
  function blow(shields, rules = {}) {
    const made = smallBattle(
      {
        effects: { shield: { triggers: { struck: (ctx, { id }, heard) => heard.push(id) } } },
        hooks: {
          battleStart: (ctx) =>
            shields.forEach((data) => ctx.addEffect({ kind: 'shield', on: 'B', data })),
        },
        feats: {
          hit: {
            waits: true,
            *run(ctx) {
              const ids = ctx.trigger('struck', 'B', []);
              const order =
                ids.length > 1 ? yield* ctx.choose('B', 'order', ids, { min: ids.length }) : ids;
              let damage = 4;
              for (const id of order) {
                const shield = ctx.effects('B').find((effect) => effect.id === id);
                const soaked = Math.min(damage, shield.data);
                damage -= soaked;
                ctx.updateEffect(shield, { data: shield.data - soaked });
              }
              ctx.state.hp -= damage;
            },
          },
        },
        ...rules,
      },
      { state: { hp: 9 } },
    );
    made.battle.declare('A', { feat: 'hit' });
    made.battle.runRound();
    return made;
  }
  const after = (battle) => [
    battle.state.hp,
    battle.query('B', (ctx) => ctx.effects('B').map(({ data }) => data)),
  ];

  test.each([
    [
      [3, 5],
      [0, 1],
      [0, 4],
    ],
    [
      [3, 5],
      [1, 0],
      [3, 1],
    ],
    [
      [3, 5, 2],
      [2, 0, 1],
      [1, 5, 0],
    ],
  ])('of %j the defender picks the order %j, across a save', (shields, order, rest) => {
    const { battle, rules } = blow(shields);
    const loaded = Battle.load(rules, JSON.stringify(battle.save()));
    loaded.choose('B', order);
    loaded.runRound();
    expect(after(loaded)).toEqual([9, rest]);
  });

  test('no shield can be left out, and the attacker has no say', () => {
    const { battle } = blow([3, 5]);
    const input = { type: 'choose', actor: 'B', indices: [1] };
    expect(battle.apply(input).code).toBe('malformed');
    expect(battle.apply({ ...input, indices: [1, 0] }, { side: 'A' }).code).toBe('forbidden');
  });

  test('nobody is asked about one shield, or none', () => {
    expect(after(blow([3]).battle)).toEqual([8, [0]]);
    expect(after(blow([]).battle)).toEqual([5, []]);
  });

  test('the ai can pick', () => {
    expect(after(blow([3, 5], { aiChoose: () => [1, 0] }).battle)).toEqual([9, [3, 1]]);
  });
});

describe('a player holds no counter', () => {
  /** All that the caster is shown, while the other player holds so many counters. */
  function seenByCaster(counters, offered, answer) {
    const { battle, events } = smallBattle(
      {
        view: () => null,
        deadline: { ticks: 9, answer: 3 },
        resources: {
          counters: {
            size: (ctx) => (ctx.actor === 'B' ? ctx.state.counters : 0),
            refill: 'never',
          },
        },
        hooks: {
          beforeAction: (ctx, { feat }) =>
            feat === 'cast' &&
            ctx.offer(
              'B',
              offered.map((feat) => ({ feat })),
            ),
        },
        feats: {
          cast: { run() {} },
          hold: { internal: true, run() {} },
          counter: {
            internal: true,
            cost: { counters: 1 },
            run: (ctx) => ctx.cancelAction(ctx.cause.id),
          },
        },
      },
      { state: { counters } },
    );
    battle.declare('A', { feat: 'cast' });
    const outcome = battle.runRound();
    const view = battle.view('A');
    if (outcome === 'waiting') {
      answer(battle);
      expect(battle.runRound()).toBe('roundEnd');
    }
    return { outcome, view, events: events.map((event) => battle.viewEvent(event, 'A')) };
  }
  const answers = {
    passes: (battle) => battle.react('B', null),
    'takes the decoy': (battle) => battle.react('B', 0),
    'times out': (battle) => battle.tick(3),
  };

  test.each(Object.keys(answers))('with a decoy, the opponent sees the same when it %s', (how) => {
    const [without, held] = [0, 1].map((count) =>
      seenByCaster(count, ['hold', 'counter'], answers[how]),
    );
    expect(without.outcome).toBe('waiting');
    expect(without).toEqual(held);
  });

  test('with no decoy, the pause gives the counter away', () => {
    const outcomes = [0, 1].map(
      (count) => seenByCaster(count, ['counter'], answers.passes).outcome,
    );
    expect(outcomes).toEqual(['roundEnd', 'waiting']);
  });

  test('a counter that is held still works', () => {
    const { events } = seenByCaster(1, ['hold', 'counter'], (battle) => battle.react('B', 1));
    expect(ofType(events, 'actionDropped')).toMatchObject([{ action: { feat: 'cast' } }]);
  });
});
