import { expect, test } from 'vitest';
import { newBattle, newMonsters, rules } from '../../examples/monsters/rules.js';
import { listen, ofType } from '../support/battles.js';
import { outputOf } from '../support/examples.js';
import { playAtRandom } from './play-at-random.js';

const MOVES = ['ram', 'dart', 'startle', 'singe', 'hitAndRun', 'slipstream', 'topsyTurvy'];

/**
 * Everyone is sturdy and knows every move. Out, by speed: Gustling 9 (dune right), Brinewisp 8
 * (reef left), Cindermole 6 (dune left) and Slowhelk 2 (reef right).
 */
function match(changes = {}) {
  const state = newMonsters();
  for (const id in state) Object.assign(state[id], { hp: 99, moves: MOVES }, changes[id]);
  return newBattle(1, { state });
}

/** Plays to the round's end or a choice, and gives the events. By default a monster rams left. */
function round(battle, orders = {}) {
  const events = listen(battle);
  battle.runRound();
  for (const { actor, side } of battle.requests) {
    const [feat, at = 'left'] = (orders[actor] ?? 'ram').split(' ');
    const target = `${side === 'dune' ? 'reef' : 'dune'} ${at}`;
    battle.declare(
      actor,
      ['slipstream', 'topsyTurvy'].includes(feat) ? { feat } : { feat, target },
    );
  }
  battle.runRound();
  return events;
}

function send(battle, team, ...ids) {
  const { options } = battle.requests.find(({ actor }) => actor === team);
  battle.choose(
    team,
    ids.map((id) => options.indexOf(id)),
  );
  return battle.runRound();
}

const movers = (events) =>
  ofType(events, 'actionStart')
    .filter(({ action }) => action.feat !== 'replace')
    .map(({ actor }) => actor)
    .join(' ');
const burnt = (events) =>
  ofType(events, 'cue')
    .flatMap(({ cue }) => cue.match(/^\w+(?= burns)/) ?? [])
    .join(' ');

test.each([
  ['speed', {}, 'Gustling Brinewisp Cindermole Slowhelk'],
  ['priority', { Slowhelk: 'dart' }, 'Slowhelk Gustling Brinewisp Cindermole'],
  ['a slipstream, at once', { Gustling: 'slipstream' }, 'Gustling Cindermole Brinewisp Slowhelk'],
  ['a reversal, at once', { Gustling: 'topsyTurvy' }, 'Gustling Slowhelk Cindermole Brinewisp'],
])('the order goes by %s', (_, orders, order) => {
  expect(movers(round(match(), orders))).toBe(order);
});

test('a reversal leaves priority alone, and lasts three rounds', () => {
  const battle = match();
  round(battle, { Slowhelk: 'topsyTurvy' });
  expect(movers(round(battle, { Gustling: 'dart' }))).toBe(
    'Gustling Slowhelk Cindermole Brinewisp',
  );
  expect(movers(round(battle))).toBe('Slowhelk Cindermole Brinewisp Gustling');
  expect(movers(round(battle))).toBe('Gustling Brinewisp Cindermole Slowhelk');
});

test('a monster may use only its own moves, on a foe', () => {
  const battle = newBattle(1);
  battle.runRound();
  expect(() => battle.declare('Slowhelk', { feat: 'slipstream' })).toThrow('does not know');
  expect(() => battle.declare('Slowhelk', { feat: 'ram', target: 'reef left' })).toThrow('No foe');
});

test('a hit and run strikes, then switches; the newcomer takes the blow and does not move', () => {
  const battle = match();
  const events = round(battle, { Brinewisp: 'hitAndRun right' });
  expect(battle.state.Gustling.hp).toBe(95);
  expect(send(battle, 'reef', 'Urchinch')).toBe('roundEnd');
  expect(movers(events)).toBe('Gustling Brinewisp Cindermole Slowhelk');
  expect(battle.state).toMatchObject({ Brinewisp: { hp: 93 }, Urchinch: { hp: 93 } });
  expect(movers(round(battle))).toBe('Gustling Cindermole Urchinch Slowhelk');
});

test('a benched monster keeps its burn, which hurts again when it is back', () => {
  const battle = match();
  const events = round(battle, { Gustling: 'singe', Brinewisp: 'hitAndRun' });
  send(battle, 'reef', 'Kelpony');
  expect(burnt(events)).toBe('');
  expect(battle.actorInfo('Brinewisp').effects).toMatchObject([{ kind: 'burn' }]);
  round(battle, { Kelpony: 'hitAndRun' });
  send(battle, 'reef', 'Brinewisp');
  expect(burnt(events)).toBe('Brinewisp');
});

test('burns hurt in the order of speed, whichever came first', () => {
  const battle = match();
  const orders = {
    Gustling: 'singe right',
    Brinewisp: 'singe',
    Cindermole: 'singe',
    Slowhelk: 'singe right',
  };
  expect(burnt(round(battle, orders))).toBe('Gustling Brinewisp Cindermole Slowhelk');
  expect(burnt(round(battle, { Gustling: 'slipstream' }))).toBe(
    'Gustling Cindermole Brinewisp Slowhelk',
  );
});

test('the first team to burn out loses', () => {
  const battle = match({ Gustling: { hp: 4 }, Slowhelk: { hp: 4 } });
  for (const id of ['Cindermole', 'Burrback', 'Duskhare', 'Brinewisp', 'Kelpony', 'Urchinch'])
    battle.leave(id);
  round(battle, { Gustling: 'singe right', Slowhelk: 'singe right' });
  expect(battle.result).toBe('reef');
});

test('replacements are chosen at once and in secret, after the burns', () => {
  const battle = match({ Gustling: { hp: 4 }, Brinewisp: { hp: 7 } });
  round(battle, { Brinewisp: 'singe right' });
  expect(battle.requests).toMatchObject([
    { actor: 'dune', options: ['Burrback', 'Duskhare'], min: 1 },
    { actor: 'reef', options: ['Kelpony', 'Urchinch'], min: 1 },
  ]);
  expect(() => send(battle, 'dune')).toThrow();
  const seenAfter = (id) => {
    const fork = battle.fork();
    send(fork, 'dune', id);
    return fork.view('reef');
  };
  expect(seenAfter('Burrback')).toEqual(seenAfter('Duskhare'));
  send(battle, 'dune', 'Duskhare');
  send(battle, 'reef', 'Urchinch');
  expect(battle.state).toMatchObject({
    Duskhare: { place: 'dune right' },
    Urchinch: { place: 'reef left' },
  });
});

test('a strike turns to the other foe, and two gaps are filled in the order picked', () => {
  const battle = match({ Brinewisp: { hp: 1 }, Slowhelk: { hp: 1 } });
  round(battle);
  send(battle, 'reef', 'Urchinch', 'Kelpony');
  expect(battle.state).toMatchObject({
    Urchinch: { place: 'reef left' },
    Kelpony: { place: 'reef right' },
  });
});

test('a flinch costs one move, and makes a skittish monster faster', () => {
  const battle = match({ Gustling: { speed: 4 } });
  expect(movers(round(battle, { Slowhelk: 'startle right' }))).toBe(
    'Slowhelk Brinewisp Cindermole',
  );
  expect(movers(round(battle))).toBe('Gustling Brinewisp Cindermole Slowhelk');
});

test('random play ends, and can be saved at every request', () => {
  for (const seed of [1, 2, 3, 4, 5]) {
    expect(playAtRandom({ rules, newBattle }, seed)).toBeGreaterThan(0);
  }
});

test('the example prints its game', async () => {
  expect(await outputOf(() => import('../../examples/monsters/main.js'))).toMatchInlineSnapshot(`
    "Round 1
      Brinewisp: startle
        Gustling takes 1
        Gustling flinches
      Cindermole: singe
        Slowhelk takes 2
      Slowhelk: topsyTurvy
        Slowhelk burns for 2
    Round 2
      Gustling: dart
        Slowhelk takes 3
      Slowhelk: ram
        Gustling takes 6
      Cindermole: ram
        Slowhelk takes 6
      Brinewisp: hitAndRun
        Gustling takes 4
        Gustling faints
        Kelpony comes in at reef left
        Slowhelk burns for 2
        Burrback comes in at dune right
    Round 3
      Slowhelk: topsyTurvy
      Kelpony: ram
        Burrback takes 6
      Cindermole: singe
        Slowhelk takes 2
        Slowhelk faints
      Burrback: ram
        Kelpony takes 6
        Brinewisp comes in at reef right
    Round 4
      Brinewisp: startle
        Burrback takes 1
      Kelpony: dart
        Burrback takes 3
      Cindermole: ram
        Brinewisp takes 6
        Burrback flinches
    Round 5
      Brinewisp: hitAndRun
        Burrback takes 4
        Burrback faints
        Urchinch comes in at reef right
      Kelpony: ram
        Cindermole takes 6
      Cindermole: singe
        Urchinch takes 2
        Urchinch burns for 2
        Duskhare comes in at dune right
    Round 6
      Duskhare: dart
        Urchinch takes 3
      Kelpony: dart
        Duskhare takes 3
      Cindermole: ram
        Urchinch takes 6
        Urchinch faints
        Brinewisp comes in at reef right
    Round 7
      Brinewisp: startle
        Duskhare takes 1
        Duskhare flinches
      Kelpony: ram
        Duskhare takes 6
        Duskhare faints
      Cindermole: singe
        Brinewisp takes 2
        Brinewisp burns for 2
    Round 8
      Kelpony: dart
        Cindermole takes 3
      Brinewisp: hitAndRun
        Cindermole takes 4
      Cindermole: ram
        Brinewisp takes 6
        Brinewisp faints
    Round 9
      Kelpony: ram
        Cindermole takes 6
        Cindermole faints
    Team reef wins."
  `);
});
