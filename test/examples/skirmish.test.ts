import { expect, test } from 'vitest';
import { newBattle, newFighter } from '../../examples/skirmish/rules.js';
import { outputOf } from '../support/examples.js';

function next(battle) {
  while (battle.runRound() === 'roundEnd');
  return battle.requests[0];
}

/** Ash goes first. Both always hit, unless a test gives the other armour. */
function duel(ash = {}, birch = {}, seed = 1) {
  const state = {
    ash: newFighter({ at: 1, hp: 99, bonus: 100, ...ash }),
    birch: newFighter({ at: 2, hp: 99, bonus: 50, ...birch }),
  };
  const battle = newBattle(seed, { state, actors: ['ash', 'birch'] });
  next(battle);
  return battle;
}

function play(battle, feat, target) {
  battle.declare(battle.active, { feat, target });
  return next(battle);
}

function pass(battle) {
  const { actor } = next(battle);
  battle.commit(actor);
  next(battle);
  return actor;
}

function react(battle) {
  battle.react(battle.requests[0].actor, 0);
  return next(battle);
}

function choose(battle, indices) {
  battle.choose(battle.requests[0].actor, indices);
  return next(battle);
}

test('initiative is rolled once', () => {
  const orders = [1, 2, 3, 4].map((seed) => {
    const battle = newBattle(seed);
    const round = () => [1, 2, 3, 4].map(() => pass(battle));
    const first = round();
    expect([round(), round()]).toEqual([first, first]);
    return first.join();
  });
  expect(new Set(orders).size).toBeGreaterThan(1);
});

test('a turn has one move and one action', () => {
  const battle = duel({ at: 0 });
  expect(() => play(battle, 'strike', 'birch')).toThrow('Out of reach');
  play(battle, 'walk', 1);
  expect(() => play(battle, 'walk', 0)).toThrow('Its move is used');
  play(battle, 'strike', 'birch');
  expect(battle.state.birch.hp).toBeLessThan(99);
  expect(battle.legalActions('ash')).toEqual([]);
});

test('an opportunity attack comes in mid-walk, and the walk goes on', () => {
  const battle = duel();
  expect(play(battle, 'walk', 4)).toMatchObject({ kind: 'react', actor: 'birch' });
  expect(battle.state.ash).toMatchObject({ at: 3, hp: 99 });
  react(battle);
  expect(battle.state.ash.at).toBe(4);
  expect(battle.state.ash.hp).toBeLessThan(99);
});

test('a walker that is cut down gets no further', () => {
  const battle = duel({ hp: 1 });
  play(battle, 'walk', 4);
  react(battle);
  expect([battle.state.ash.at, battle.result]).toEqual([3, 'birch']);
});

test('a ward turns a narrow hit into a miss', () => {
  const [{ roll }] = play(duel({}, { mage: true }), 'strike', 'birch').options;
  const hpAfter = (armour, answer) => {
    const battle = duel({}, { mage: true, armour });
    play(battle, 'strike', 'birch');
    choose(battle, answer);
    return battle.state.birch.hp;
  };
  expect(hpAfter(roll - 4, [0])).toBe(99);
  expect(hpAfter(roll - 4, [])).toBeLessThan(99);
  expect(hpAfter(roll - 5, [0])).toBeLessThan(99);
});

test('a ward can answer an opportunity attack', () => {
  const battle = duel({ mage: true });
  play(battle, 'walk', 4);
  expect(react(battle)).toMatchObject({ actor: 'ash', prompt: 'ward' });
  choose(battle, [0]);
  expect(battle.state.ash).toMatchObject({ at: 4, used: ['move', 'reaction'] });
});

test('a delayed turn resumes after the chosen fighter, for that round only', () => {
  const battle = duel();
  play(battle, 'delay', 'birch');
  expect(pass(battle)).toBe('birch');
  play(battle, 'strike', 'birch');
  expect([battle.round, pass(battle)]).toEqual([1, 'ash']);
  expect([battle.round, battle.active]).toEqual([2, 'ash']);
});

test("dazzle lasts until the end of the target's next turn", () => {
  const battle = duel({ mage: true });
  play(battle, 'dazzle', 'birch');
  pass(battle);
  expect(battle.active).toBe('birch');
  expect(battle.actorInfo('birch').effects).toMatchObject([{ kind: 'dazzled' }]);
  pass(battle);
  expect(battle.actorInfo('birch').effects).toEqual([]);
});

test('the example prints its game', async () => {
  expect(await outputOf(() => import('../../examples/skirmish/main.js'))).toMatchInlineSnapshot(`
    "Round 1
      Ysolt: dazzle Eelcatcher
      Eelcatcher: walk 3
      Eelcatcher: strike Brannoch
        Eelcatcher misses Brannoch (9 against 14)
      Brannoch: strike Eelcatcher
        Brannoch misses Eelcatcher (8 against 12)
    Round 2
      Ysolt: dazzle Eelcatcher
      Eelcatcher: walk 0
      Brannoch: swipe Eelcatcher
        Brannoch misses Eelcatcher (5 against 12)
      Eelcatcher: strike Ysolt
        Eelcatcher misses Ysolt (6 against 11)
      Mudlark: walk 3
      Mudlark: strike Brannoch
        Mudlark hits Brannoch for 6
    Round 3
      Ysolt: strike Eelcatcher
        Ysolt hits Eelcatcher for 5
      Eelcatcher: strike Ysolt
      Ysolt: ward
        Eelcatcher hits Ysolt for 4
      Brannoch: strike Mudlark
        Brannoch misses Mudlark (5 against 12)
      Mudlark: strike Brannoch
        Mudlark misses Brannoch (12 against 14)
    Round 4
      Ysolt: strike Eelcatcher
        Ysolt hits Eelcatcher for 8
        Eelcatcher falls
      Brannoch: strike Mudlark
        Brannoch hits Mudlark for 10
        Mudlark falls
    The wardens hold the causeway."
  `);
});
