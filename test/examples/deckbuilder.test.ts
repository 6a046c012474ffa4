import { expect, test } from 'vitest';
import { newBattle, newHero, rules } from '../../examples/deckbuilder/rules.js';
import { HERO } from '../../examples/deckbuilder/types.js';
import { outputOf } from '../support/examples.js';
import { playAtRandom } from './play-at-random.js';

function next(battle) {
  while (battle.runRound() === 'roundEnd');
  return battle.requests[0];
}

/** A fight at the hero's first turn, with this deck, against foes with this much health. */
function fight(cards, foes = { puffball: 50 }, { hp = 30, relics = [], seed = 1 } = {}) {
  const units = Object.fromEntries(
    Object.entries({ [HERO]: hp, ...foes }).map(([id, hp]) => [id, { hp, block: 0 }]),
  );
  const battle = newBattle(seed, {
    state: { units, energy: 0, relics },
    actors: [newHero(cards.split(' ')), ...Object.keys(foes).map((id) => ({ id, side: 'foes' }))],
  });
  next(battle);
  return battle;
}

const pile = (battle, name) => battle.actorInfo(HERO).deck[name].map((card) => card.name);
const hp = (battle, id) => battle.state.units[id].hp;

function play(battle, name, target) {
  const card = battle.actorInfo(HERO).deck.hand.find((each) => each.name === name).id;
  battle.declare(HERO, { feat: 'play', card, ...(target && { target }) });
  return next(battle);
}

function endTurn(battle) {
  battle.commit(HERO);
  next(battle);
}

test('cards cost energy, which comes back each turn', () => {
  const battle = fight('poke poke poke poke');
  expect(() => play(battle, 'poke')).toThrow('Aim it at a foe');
  for (let i = 0; i < 3; i++) play(battle, 'poke', 'puffball');
  expect(() => play(battle, 'poke', 'puffball')).toThrow('Not enough energy');
  expect(hp(battle, 'puffball')).toBe(32);
  endTurn(battle);
  expect(battle.state.energy).toBe(3);
});

test('a flare takes all the energy, and hits every foe once for each', () => {
  const battle = fight('shutter flare', { puffball: 50, gutterhound: 50 });
  play(battle, 'shutter');
  play(battle, 'flare');
  expect([battle.state.energy, hp(battle, 'puffball'), hp(battle, 'gutterhound')]).toEqual([
    0, 42, 42,
  ]);
});

test('block soaks up a bite, and is gone by the next turn', () => {
  const battle = fight('shutter');
  play(battle, 'shutter');
  endTurn(battle);
  expect(battle.state.units[HERO]).toEqual({ hp: 30, block: 0 });
});

test('an exhausted card is never drawn again', () => {
  const battle = fight('stoke poke');
  play(battle, 'stoke');
  endTurn(battle);
  expect([pile(battle, 'hand'), pile(battle, 'removed')]).toEqual([['poke'], ['stoke']]);
});

test('a rummage hits, draws, and then must discard from the new hand', () => {
  const battle = fight(Array(7).fill('rummage').join(' '));
  const request = play(battle, 'rummage', 'puffball');
  expect(hp(battle, 'puffball')).toBe(46);
  expect(request).toMatchObject({ prompt: 'discard', min: 1, options: { length: 6 } });
  expect(() => battle.choose(HERO, [])).toThrow();
  battle.choose(HERO, [5]);
  next(battle);
  expect(battle.actorInfo(HERO).deck.discard).toEqual([request.options[5], expect.anything()]);
});

test('the abacus hears the seventh draw, through a reshuffle', () => {
  const battle = fight('poke poke poke poke poke', undefined, { relics: ['abacus'] });
  expect(battle.state.energy).toBe(3);
  battle.retract(HERO, battle.declare(HERO, battle.legalActions(HERO)[0]));
  endTurn(battle);
  expect(battle.state.energy).toBe(4);
  expect(battle.actorInfo(HERO).effects).toMatchObject([{ data: 10 }]);
});

test('the teapot heals as the battle ends', () => {
  const battle = fight('poke', { gutterhound: 6 }, { relics: ['teapot'] });
  play(battle, 'poke', 'gutterhound');
  expect([battle.result, hp(battle, HERO)]).toEqual(['won', 35]);
});

test('smoulder stacks in one effect, and burns down', () => {
  const battle = fight('soot soot');
  play(battle, 'soot', 'puffball');
  play(battle, 'soot', 'puffball');
  expect(battle.actorInfo('puffball').effects).toMatchObject([{ kind: 'smoulder', data: 6 }]);
  for (let i = 0; i < 7; i++) endTurn(battle);
  expect(hp(battle, 'puffball')).toBe(50 - (6 + 5 + 4 + 3 + 2 + 1));
  expect(battle.actorInfo('puffball').effects).toEqual([]);
});

test('fury stacks, and adds to every hit', () => {
  const battle = fight('stoke stoke flare');
  for (const card of ['stoke', 'stoke', 'flare']) play(battle, card);
  expect(hp(battle, 'puffball')).toBe(50 - 3 * (4 + 4));
});

test('a foe does what its intent showed', () => {
  const shown = [1, 2, 3, 4, 5, 6].map((seed) => {
    const battle = fight('poke', { gutterhound: 50 }, { seed });
    const { intent } = battle.view('hero').state.units.gutterhound;
    const done = [];
    battle.on('actionStart', ({ action }) => done.push(action));
    endTurn(battle);
    expect(done[0]).toEqual(intent);
    return intent.feat;
  });
  expect(new Set(shown)).toEqual(new Set(['bite', 'seethe']));
});

test('a death rattle comes before the rest of the card', () => {
  const battle = fight('rummage poke', { puffball: 4, gutterhound: 50 });
  expect(play(battle, 'rummage', 'puffball').prompt).toBe('discard');
  expect([battle.actors('foes'), hp(battle, HERO)]).toEqual([['gutterhound'], 25]);
});

test.each([
  [6, 'won'],
  [5, 'lost'],
])("with %i hp, the last foe's rattle leaves the fight %s", (hp, result) => {
  const battle = fight('rummage poke', { puffball: 4 }, { hp });
  play(battle, 'rummage', 'puffball');
  expect([battle.result, battle.requests]).toEqual([result, []]);
});

test('a foe that smoulders to death rattles, and does not bite', () => {
  const battle = fight('soot', { puffball: 3 });
  play(battle, 'soot', 'puffball');
  endTurn(battle);
  expect([battle.result, hp(battle, HERO)]).toEqual(['won', 25]);
});

test('random play ends, and can be saved at every request', () => {
  const choices = [1, 2, 3, 4, 5].map((seed) => playAtRandom({ rules, newBattle }, seed));
  expect(Math.max(...choices)).toBeGreaterThan(0);
});

test('the example prints its game', async () => {
  expect(await outputOf(() => import('../../examples/deckbuilder/main.js'))).toMatchInlineSnapshot(`
    "Round 1: puffball will bite, gutterhound will seethe
      lamplighter: rummage-9
        puffball takes 4
        the abacus gives 1 energy
        lamplighter discards flare-8
      lamplighter: shutter-4
      lamplighter: shutter-3
      lamplighter: poke-2
        puffball takes 6
      lamplighter: stoke-7
      puffball: bite
        lamplighter takes 0 (4 blocked)
      gutterhound: seethe
    Round 2: puffball will bite, gutterhound will seethe
      lamplighter: poke-1
        puffball takes 8
        puffball falls
      puffball: burst
        lamplighter takes 5
      lamplighter: soot-6
      lamplighter: soot-5
      lamplighter: flare-8
        gutterhound smoulders
        gutterhound takes 6
      gutterhound: seethe
    Round 3: gutterhound will seethe
        the abacus gives 1 energy
      lamplighter: shutter-4
      lamplighter: poke-2
        gutterhound takes 8
      lamplighter: shutter-3
      lamplighter: rummage-9
        gutterhound takes 6
        lamplighter discards soot-6
      lamplighter: flare-8
        gutterhound smoulders
        gutterhound takes 5
      gutterhound: seethe
    Round 4: gutterhound will bite
        the abacus gives 1 energy
      lamplighter: soot-5
      lamplighter: poke-0
        gutterhound takes 8
      lamplighter: poke-1
        gutterhound takes 8
        gutterhound falls
    The lamplighter has won, with 30 hp."
  `);
});
