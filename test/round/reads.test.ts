import { byCharge, byInitiative } from 'roundkeeper';
import { describe, expect, test } from 'vitest';
import { byTable, smallBattle } from '../support/battles.js';

const coming = (battle, count) =>
  battle
    .forecast(count)
    .map(({ actor, round }) => actor + round)
    .join(' ');

describe('forecast', () => {
  test('runs from the active turn into later rounds, past skips', () => {
    const hooks = { turnStart: (ctx) => ctx.skipTurn('A') };
    const { battle } = smallBattle({ planning: 'onTurn', hooks });
    expect(coming(battle, 4)).toBe('A1 B1 C1 A2');
    battle.runRound();
    expect([coming(battle, 6), coming(battle, 0)]).toEqual(['A1 B1 C1 B2 C2 A3', '']);
  });

  test.each([
    ['round', 3],
    ['once', 9],
    ['turn', 1],
  ])('stops at dice not yet rolled (rescore %s)', (rescore, length) => {
    const { battle } = smallBattle({
      planning: 'onTurn',
      order: byInitiative({ score: (ctx) => ctx.random.roll('d20'), rescore }),
    });
    expect(battle.forecast(9)).toEqual([]);
    battle.runRound();
    expect(battle.forecast(9)).toHaveLength(length);
  });

  test.each([
    [2, 'A1 B1 C1 A2'],
    [3, ''],
  ])('stops at random ties only if there is a tie', (B, expected) => {
    expect(
      coming(smallBattle({ order: byTable({ A: 3, B, C: 1 }, { ties: 'random' }) }).battle, 4),
    ).toBe(expected);
  });

  test('does not read secret declarations', () => {
    const { battle } = smallBattle({
      planning: 'simultaneous',
      order: byInitiative({ score: (ctx) => ctx.queued(ctx.actor).length }),
    });
    battle.runRound();
    battle.declare('C', { feat: 'wait' });
    expect(battle.forecast(3)).toEqual([]);
    for (const actor of 'ABC') battle.commit(actor);
    battle.step();
    while (battle.phase === 'planning') battle.step();
    expect(coming(battle, 9)).toBe('C1 A1 B1');
  });

  test('shows scheduled actions, and effects running out', () => {
    const speed = (ctx) => (ctx.effects('A').length ? 20 : 10);
    const roundStart = (ctx) => {
      ctx.addEffect({ kind: 'haste', on: 'A', until: { at: 'turnEnd', count: 2 } });
      ctx.schedule({ feat: 'wait' }, { after: 7, actor: 'A' });
    };
    const { battle } = smallBattle(
      { order: byCharge({ speed }), effects: { haste: {} }, hooks: { roundStart } },
      { actors: ['A'] },
    );
    battle.step();
    expect(battle.forecast(4)).toEqual([
      { actor: 'A', round: 1, time: 5 },
      { actor: 'A', round: 1, time: 7, action: { feat: 'wait' } },
      { actor: 'A', round: 1, time: 10 },
      { actor: 'A', round: 2, time: 20 },
    ]);
    expect(battle.actorInfo('A').effects).toMatchObject([{ until: { count: 2 } }]);
  });

  test('copes with targets that refer to each other', () => {
    const target = {};
    target.left = target.right = target;
    const { battle } = smallBattle({ feats: { hit: { targeted: true, run() {} } } });
    battle.declare('A', { feat: 'hit', target });
    expect(coming(battle, 1)).toBe('A1');
  });

  test('ends when nobody will ever act', () => {
    expect(smallBattle({ order: byCharge({ speed: () => 0 }) }).battle.forecast(3)).toEqual([]);
  });
});

describe('legalActions', () => {
  const feats = {
    go: {
      targeted: true,
      options: () => [0, 1, { x: 2 }],
      canDeclare: (_, { target }) => target !== 1,
      run() {},
    },
    cast: {
      targeted: true,
      cost: 2,
      options: () => [{ feat: 'cast', target: 'B', power: 3 }],
      run() {},
    },
    never: { canRun: () => false, run() {} },
    secret: { internal: true, run() {} },
  };

  test('lists what declare would take', () => {
    const { battle } = smallBattle({ feats, planning: 'onTurn', budget: 2 });
    expect(battle.legalActions('A')).toEqual([]);
    battle.runRound();
    const cheap = [{ feat: 'wait' }, { feat: 'go', target: 0 }, { feat: 'go', target: { x: 2 } }];
    expect(battle.legalActions('A')).toEqual([...cheap, { feat: 'cast', target: 'B', power: 3 }]);
    battle.declare('A', cheap[0]);
    expect([
      battle.legalActions('A'),
      battle.legalActions('B'),
      battle.legalActions('nobody'),
    ]).toEqual([cheap, [], []]);
  });

  test('spends no wild card on what needs none', () => {
    const actors = [{ id: 'A', deck: [{ id: 1 }] }];
    expect(smallBattle({ deck: { handSize: 1 } }, { actors }).battle.legalActions('A')).toEqual([
      { feat: 'wait' },
    ]);
  });

  test('pairs actions with the cards in hand', () => {
    const wait = { canDeclare: (_, { card }) => card !== undefined, run() {} };
    const deck = [{ id: 1, feat: 'wait' }, { id: 2, feat: 'secret' }, { id: 3 }];
    const { battle } = smallBattle(
      { feats: { wait, secret: feats.secret }, deck: { handSize: 3 } },
      { actors: [{ id: 'A', deck }] },
    );
    expect(
      battle
        .legalActions('A')
        .map(({ card }) => card)
        .sort(),
    ).toEqual([1, 3]);
  });
});

test('reads change nothing, even in the middle of a feat', () => {
  const play = (peek) => {
    const roll = {
      *run(ctx) {
        yield 'up';
        ctx.state.log.push(ctx.random.roll('d100'));
        yield 'down';
      },
    };
    const order = byInitiative({ score: (ctx) => ctx.random.roll('d6'), ties: 'random' });
    const { battle } = smallBattle({ order, feats: { roll }, ai: () => [{ feat: 'roll' }] });
    return Array.from({ length: 60 }, () => {
      const event = battle.step();
      if (peek)
        void [battle.forecast(9), battle.legalActions('A'), battle.actorInfo('A'), battle.requests];
      return [event, battle.revision, battle.state.log.length];
    });
  };
  expect(play(true)).toEqual(play(false));
});
