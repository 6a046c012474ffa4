import { makeDeck, makeSeededRng } from 'roundkeeper';
import { expect, test } from 'vitest';
import { newBattle } from '../../examples/dungeon/rules.js';
import { listen, ofType, turnsOf } from '../support/battles.js';
import { outputOf } from '../support/examples.js';

/** A dungeon whose monsters always draw the same card. */
function dungeon(initiative, units = {}) {
  const { state } = newBattle(1);
  state.tactics = makeDeck([{ initiative, power: 2, stride: 1 }]);
  Object.assign(state.units, units);
  const battle = newBattle(1, { state });
  return { battle, events: listen(battle) };
}

function plan(battle, warden, caller) {
  battle.runRound();
  battle.declare('warden', { feat: 'play', card: warden });
  battle.declare('caller', { feat: 'play', card: caller });
  battle.runRound();
}

const asked = (battle) => battle.requests.map(({ actor }) => actor);

function aim(battle, feat, target) {
  const [{ actor, options }] = battle.requests;
  battle.choose(actor, [options.findIndex((each) => each.feat === feat && each.target === target)]);
}

/** Plays the round to its end, with heroes who do nothing more. */
function finishRound(battle) {
  while (battle.runRound() === 'waiting') {
    for (const { kind, actor } of battle.requests) {
      if (kind === 'choose') battle.choose(actor, []);
      else battle.commit(actor);
    }
  }
}

test('both heroes choose two cards at once, before anyone acts', () => {
  const { battle, events } = dungeon(10);
  battle.runRound();
  expect(asked(battle)).toEqual(['warden', 'caller']);
  expect(battle.legalActions('warden').filter(({ feat }) => feat === 'play')).toHaveLength(12);
  expect(() => battle.declare('warden', { feat: 'play', card: ['jab'] })).toThrow('two cards');
  expect(() => battle.declare('warden', { feat: 'move', target: 2 })).toThrow('internal');
  battle.declare('warden', { feat: 'play', card: ['jab', 'lunge'] });
  expect(battle.runRound()).toBe('waiting');
  expect(asked(battle)).toEqual(['caller']);
  expect(turnsOf(events)).toEqual([]);
});

test.each([
  [45, 'cleave jab', 'drift blaze', 'caller ghoul gnawer warden'],
  [45, 'jab cleave', 'blaze drift', 'warden ghoul gnawer caller'],
  [20, 'jab cleave', 'spark drift', 'caller warden ghoul gnawer'],
  [20, 'jab lunge', 'spark drift', 'warden caller ghoul gnawer'],
])('monsters at %i, with %s and %s, play as %s', (initiative, warden, caller, order) => {
  const { battle, events } = dungeon(initiative);
  plan(battle, warden.split(' '), caller.split(' '));
  finishRound(battle);
  expect(turnsOf(events).join(' ')).toBe(order);
});

test('a hero aims on its own turn, at where the monsters now stand', () => {
  const { battle } = dungeon(10);
  plan(battle, ['lunge', 'brace'], ['blaze', 'drift']);
  expect(battle.active).toBe('warden');
  expect(battle.requests[0].options.map(({ target }) => target)).toEqual([0, 1, 2]);
  aim(battle, 'move', 2);
  battle.runRound();
  expect(battle.requests[0].options).toEqual([{ feat: 'strike', target: 'ghoul', power: 3 }]);
  aim(battle, 'strike', 'ghoul');
  battle.runRound();
  expect(battle.state.units.ghoul.hp).toBe(1);
  expect(asked(battle)).toEqual(['caller']);
});

test('played cards are gone until a rest', () => {
  const { battle } = dungeon(10);
  plan(battle, ['lunge', 'brace'], ['blaze', 'drift']);
  finishRound(battle);
  battle.runRound();
  expect(battle.actorInfo('warden').deck.hand).toHaveLength(2);
  battle.declare('warden', { feat: 'rest' });
  finishRound(battle);
  expect(battle.actorInfo('warden').deck.hand).toHaveLength(4);
});

test('all monsters follow one card a round, and go through the deck', () => {
  const battle = newBattle(1);
  const drawn = [1, 2, 3].map(() => {
    finishRound(battle);
    const [{ initiative }] = battle.state.tactics.hand;
    for (const id of ['ghoul', 'gnawer']) {
      expect(battle.actorInfo(id).initiative[0]).toBe(-initiative);
    }
    return initiative;
  });
  expect(drawn.sort()).toEqual([20, 45, 75]);
});

test('a summon waits a round, acts right before its owner, and goes with it', () => {
  const { battle, events } = dungeon(90);
  plan(battle, ['cleave', 'brace'], ['beckon', 'drift']);
  aim(battle, 'summon');
  finishRound(battle);
  expect(turnsOf(events.splice(0))).toEqual(['caller', 'warden', 'ghoul', 'gnawer']);
  plan(battle, ['jab', 'lunge'], ['spark', 'blaze']);
  finishRound(battle);
  expect(turnsOf(events)).toEqual(['warden', 'moth', 'caller', 'ghoul', 'gnawer']);
  battle.leave('caller');
  expect(battle.actors('heroes')).toEqual(['warden']);
});

test.each([
  [10, 'ghoul gnawer warden lurker caller'],
  [45, 'warden ghoul gnawer lurker caller'],
])('reinforcements at %i act in the round that the door opens', (initiative, order) => {
  const { battle, events } = dungeon(initiative, { warden: { hp: 10, at: 3 } });
  plan(battle, ['jab', 'lunge'], ['blaze', 'drift']);
  aim(battle, 'move', 4);
  finishRound(battle);
  expect(turnsOf(events).join(' ')).toBe(order);
  expect(ofType(events, 'actionEnd').map(({ actor }) => actor)).toContain('lurker');
});

test('random legal play ends, with a state of plain JSON', () => {
  for (let seed = 0; seed < 25; seed++) {
    const battle = newBattle(seed);
    const random = makeSeededRng(seed);
    while (battle.runRound() !== 'battleEnd') {
      for (const { kind, actor, options = battle.legalActions(actor) } of battle.requests) {
        const index = Math.floor(random() * (options.length + 1));
        if (kind === 'choose') battle.choose(actor, options[index] ? [index] : []);
        else if (options[index]) battle.declare(actor, options[index]);
        else battle.commit(actor);
      }
    }
    expect(battle.round).toBeLessThanOrEqual(12);
    expect(JSON.parse(JSON.stringify(battle.state))).toStrictEqual(battle.state);
  }
});

test('the example prints its game', async () => {
  expect(await outputOf(() => import('../../examples/dungeon/main.js'))).toMatchInlineSnapshot(`
    "Round 1
      warden: play lunge,jab
      warden: move 2
      caller: play drift,spark
      caller: move 1
      ghoul: hunt
      gnawer: hunt
    Round 2
      ghoul: hunt
      gnawer: hunt
      warden: play cleave,brace
      warden: strike ghoul
      ghoul falls
      warden: move 3
      caller: play blaze,beckon
      caller: summon
      moth appears
      caller: move 2
    Round 3
      gnawer: hunt
      moth: hunt
      warden: rest
      caller: rest
    Round 4
      warden: play brace,jab
      warden: strike gnawer
      warden: move 4
      lurker appears
      gnawer: hunt
      warden falls
      lurker: hunt
      moth: hunt
      gnawer falls
      caller: play blaze,spark
      caller: move 3
    Round 5
      lurker: hunt
      moth: hunt
      caller: play beckon,drift
      caller: strike lurker
      caller: move 4
    Round 6
      lurker: hunt
      moth: hunt
      caller: rest
    Round 7
      lurker: hunt
      moth: hunt
      caller: play blaze,spark
      caller: strike lurker
      lurker falls
    The heroes win in round 7"
  `);
});
