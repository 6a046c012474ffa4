import { Battle, makeSeededRng } from 'roundkeeper';
import { odds, preview } from 'roundkeeper/ai';
import { rig } from 'roundkeeper/testing';
import { describe, expect, test } from 'vitest';
import { equip } from '../../examples/squad/effects.js';
import { cellsOf, inSight } from '../../examples/squad/grid.js';
import { MAPS, newState } from '../../examples/squad/maps.js';
import { careful, careless, play } from '../../examples/squad/players.js';
import { newBattle, rules } from '../../examples/squad/rules.js';
import { exposure, knownTo, punch } from '../../examples/squad/tactics.js';
import { listen, ofType } from '../support/battles.js';
import { outputOf } from '../support/examples.js';
import { randomAnswer } from './squad-support.js';

const SEEDS = [1, 2, 3, 4, 5, 6, 7, 8];
const OPEN = Array(5).fill('............');
const walk = (x, y) => ({ feat: 'walk', target: { x, y } });
const shoot = (target) => ({ feat: 'shoot', target });
const asked = (battle) => battle.requests.map(({ actor }) => actor);
const budget = (battle, id) => battle.actorInfo(id).budget;
const cues = (events, type) =>
  ofType(events, 'cue').flatMap(({ cue }) => (cue.type === type ? [cue] : []));
const shots = (events) => cues(events, 'shot').map(({ unit, chance }) => `${unit} ${chance}`);

function act(battle, id, action) {
  battle.declare(id, action);
  return battle.runRound();
}

/** Commits everyone until the next time that `stage` asks for input. */
function skipTo(battle, stage) {
  do {
    for (const id of asked(battle)) battle.commit(id);
    while (battle.runRound() === 'roundEnd');
  } while (battle.stage !== stage && battle.phase !== 'over');
}

/** A unit is `[kind, x, y, hp?]`, sturdy by default, and in the squad if its id is a capital. */
function stateOf(cast, changes) {
  const units = {};
  for (const [id, [kind, x, y, hp = 50]] of Object.entries(cast)) {
    units[id] = { kind, hp, at: { x, y }, side: id === id.toUpperCase() ? 'squad' : 'enemy' };
  }
  return { terrain: OPEN, units, arrivals: [], lastRound: 9, enemy: 'input', ...changes };
}

/** For tests of single feats. A shot takes a roll for the hit, and then one for its damage. */
function rigged(cast, changes) {
  const state = stateOf(cast, changes);
  const actors = Object.entries(state.units).map(([id, { side }]) => ({ id, side }));
  const setup = (ctx) => actors.forEach(({ id }) => equip(ctx, id));
  return { ...rig(rules, { state, actors, setup }), units: state.units };
}

/** A battle at its first player stage, with both sides left to input. */
function scene(cast, { seed = 1, ...changes } = {}) {
  const battle = newBattle(seed, { state: stateOf(cast, changes) });
  battle.runRound();
  skipTo(battle, 'player');
  return { battle, units: battle.state.units, events: listen(battle) };
}

/** The first seed's scene in which `setUp` goes as it wants, which it says by returning true. */
function sceneWhere(cast, setUp) {
  for (const seed of SEEDS) {
    const made = scene(cast, { seed });
    if (setUp(made)) return made;
  }
  throw new Error('No seed gave the rolls that this test needs.');
}

describe('stages', () => {
  test('units deploy in any order, only in the zone, and may move until they commit', () => {
    const battle = newBattle(1);
    battle.runRound();
    const deploy = (id, x, y) => act(battle, id, { feat: 'deploy', target: { x, y } });
    expect(asked(battle)).toEqual(['Brannock', 'Teal', 'Osk', 'Wick']);
    expect(battle.legalActions('Wick').map(({ feat }) => feat)).toEqual(Array(8).fill('deploy'));
    deploy('Wick', 0, 1);
    expect(() => deploy('Teal', 0, 1)).toThrow('free cell');
    expect(() => deploy('Teal', 5, 0)).toThrow('deployment zone');
    expect(() => battle.commit('Teal')).toThrow('Deploy this unit first');
    deploy('Osk', 1, 1);
    deploy('Wick', 0, 2);
    deploy('Teal', 0, 1);
    deploy('Brannock', 1, 4);
    skipTo(battle, 'player');
    expect(battle.state.units.Wick.at).toEqual({ x: 0, y: 2 });
    expect(battle.legalActions('Wick').map(({ feat }) => feat)).not.toContain('deploy');
  });

  test('later rounds are player, enemy, environment, and time runs out on the squad', () => {
    const { battle } = scene({ A: ['trooper', 0, 0], x: ['picket', 9, 0] }, { lastRound: 2 });
    const second = [];
    battle.on('stageStart', ({ round, stage }) => round === 2 && second.push(stage));
    skipTo(battle, 'deploy');
    expect(second).toEqual(['player', 'enemy', 'environment']);
    expect([battle.round, battle.result]).toEqual([2, 'enemy']);
  });

  test('each unit has two points, spent in any order among the units', () => {
    const { battle } = scene({ A: ['trooper', 0, 0], B: ['ranger', 0, 4], x: ['picket', 11, 0] });
    act(battle, 'A', walk(1, 0));
    act(battle, 'B', walk(1, 4));
    act(battle, 'A', walk(2, 0));
    expect(asked(battle)).toEqual(['B']);
    act(battle, 'B', walk(2, 4));
    expect([battle.stage, ...asked(battle)]).toEqual(['enemy', 'x']);
  });

  test('a vent scalds whoever is on it in the environment stage', () => {
    const cast = { A: ['trooper', 0, 0], B: ['trooper', 1, 0], x: ['picket', 3, 0, 2] };
    const { battle, units } = scene(cast, { terrain: ['~..~'] });
    skipTo(battle, 'player');
    expect([units.A.hp, units.B.hp, battle.result]).toEqual([48, 50, 'squad']);
  });

  test('a wave comes in its round, waits while its cell is taken, and puts off victory', () => {
    const arrivals = [
      { id: 'y', kind: 'bulwark', at: { x: 9, y: 0 }, round: 2 },
      { id: 'z', kind: 'ripper', at: { x: 0, y: 0 }, round: 2 },
    ];
    const { battle } = scene({ A: ['trooper', 0, 0] }, { arrivals });
    skipTo(battle, 'player');
    expect([battle.round, battle.actors('enemy')]).toEqual([2, []]);
    skipTo(battle, 'player');
    expect(battle.actors('enemy')).toEqual(['y']);
    expect(battle.actorInfo('y').effects).toMatchObject([{ kind: 'riposte' }]);
    act(battle, 'A', walk(0, 1));
    skipTo(battle, 'enemy');
    skipTo(battle, 'enemy');
    expect(asked(battle)).toEqual(['y', 'z']);
  });
});

describe('the grid', () => {
  test('a walk goes round crates and units', () => {
    const cast = { A: ['trooper', 0, 0], B: ['trooper', 0, 2], x: ['picket', 4, 2] };
    const { battle } = scene(cast, { terrain: ['.o...', '.....', '.#...'] });
    const walks = battle.legalActions('A').filter(({ feat }) => feat === 'walk');
    expect(
      walks
        .map(({ target: { x, y } }) => `${x}${y}`)
        .sort()
        .join(' '),
    ).toBe('01 11 20 21 22 31');
    expect(() => battle.declare('A', walk(3, 0))).toThrow('out of reach');
  });

  test.each([
    ['in the open', ['....', '....', '....'], 75],
    ['behind a crate', ['....', '....', '..o.'], 45],
    ['beside a wall', ['....', '...#', '....'], 35],
    ['flanked', ['.....', '.....', '....o'], 75],
  ])('a shot at a foe %s', (_, terrain, chance) => {
    const { battle } = scene({ A: ['trooper', 0, 0], x: ['picket', 3, 2] }, { terrain });
    const { outcomes } = odds(battle, 'A', shoot('x'), ({ state }) => state.units.x.hp < 50);
    expect(outcomes).toContainEqual({ value: true, chance: chance / 100 });
    expect(shots(preview(battle, 'A', shoot('x')).events)).toEqual([`A ${chance}`]);
  });

  test('a wall blocks a shot, as range does, and sight is mutual', () => {
    const cast = { A: ['trooper', 0, 0], x: ['picket', 4, 0], y: ['picket', 6, 1] };
    const { battle } = scene(cast, { terrain: ['..#....', '.......'] });
    for (const id of 'xyA') expect(() => battle.declare('A', shoot(id))).toThrow('in sight');
    const state = newState(MAPS.foundry);
    const cells = cellsOf(state);
    const oneWay = (a) => cells.some((b) => inSight(state, a, b) !== inSight(state, b, a));
    expect(cells.filter(oneWay)).toEqual([]);
  });
});

describe('overwatch', () => {
  const cast = { A: ['trooper', 0, 0], x: ['ripper', 8, 0] };
  function ambush(script, hp = 50) {
    const { play, ...rest } = rigged({ ...cast, x: [...cast.x, hp] });
    play('A', { feat: 'overwatch' });
    return { ...rest, events: play('x', walk(4, 0), script) };
  }

  test('fires once, at the first step in range, and a miss does not stop the walk', () => {
    const { units, events } = ambush({ rolls: [false] });
    expect(cues(events, 'shot')).toMatchObject([{ unit: 'A', at: { x: 6, y: 0 } }]);
    expect(units.x.at).toEqual({ x: 4, y: 0 });
  });

  test.each([
    ['halt', 6],
    ['pressOn', 4],
  ])('a walker that is hit may %s, also after a load', (answer, x) => {
    const hit = sceneWhere(cast, ({ battle, events }) => {
      act(battle, 'A', { feat: 'overwatch' });
      act(battle, 'x', walk(4, 0));
      return cues(events, 'shot')[0].hit;
    });
    const battle = Battle.load(rules, JSON.parse(JSON.stringify(hit.battle.save())));
    battle.choose('x', [battle.requests[0].options.indexOf(answer)]);
    battle.runRound();
    expect(battle.state.units.x.at).toEqual({ x, y: 0 });
  });

  test('a walk through it is stopped for a choice as often as the shot hits', () => {
    const { battle, play } = rigged(cast);
    play('A', { feat: 'overwatch' });
    expect(odds(battle, 'x', walk(4, 0), ({ outcome }) => outcome).outcomes).toEqual([
      { value: 'waiting', chance: 0.75 },
      { value: 'done', chance: 0.25 },
    ]);
  });

  test('a kill ends the walk where it lands', () => {
    const { battle, events } = ambush({ rolls: [true, 2] }, 1);
    expect(cues(events, 'stepped').map(({ at }) => at.x)).toEqual([7, 6]);
    expect(battle.result).toBe('squad');
  });

  test.each([
    ['a new game', { edition: 2 }, false],
    ['one begun under the first rules', {}, true],
  ])('in %s, is secret or known to the enemy', (_, changes, isKnown) => {
    const state = stateOf({ A: ['trooper', 0, 0], x: ['ripper', 11, 0] }, changes);
    const battle = newBattle(1, { state });
    const told = [];
    battle.on('actionStart', (event) => told.push(battle.viewEvent(event, 'enemy')?.action.feat));
    battle.runRound();
    skipTo(battle, 'player');
    act(battle, 'A', { feat: 'overwatch' });
    const watches = ({ effects }) => effects.some(({ kind }) => kind === 'watching');
    expect(told.includes('overwatch')).toBe(isKnown);
    expect(battle.view('enemy').actors.some(watches)).toBe(isKnown);
    const guesses = SEEDS.map((seed) => battle.fork({ seed, side: 'enemy' }).view('squad'));
    expect(guesses.every(({ actors }) => actors.some(watches))).toBe(isKnown);
    const events = listen(battle);
    act(battle, 'x', walk(6, 0));
    expect(cues(events, 'shot')).toMatchObject([{ unit: 'A', at: { x: 6, y: 0 } }]);
  });

  test('ignores allies, and lapses as its next turn starts', () => {
    const { battle, events } = scene({ ...cast, B: ['trooper', 0, 1] });
    act(battle, 'A', { feat: 'overwatch' });
    act(battle, 'B', walk(1, 1));
    skipTo(battle, 'player');
    skipTo(battle, 'enemy');
    act(battle, 'x', walk(4, 0));
    expect(shots(events)).toEqual([]);
  });
});

describe('attacks', () => {
  test.each([
    [2, ['A 85', 'x 70']],
    [3, ['A 85']],
  ])('a counter reaches 2 cells and is not countered: from %i', (gap, expected) => {
    const { play } = rigged({ A: ['lancer', 0, 0], x: ['bulwark', gap, 0] });
    expect(shots(play('A', shoot('x')))).toEqual(expected);
  });

  test('who falls in an exchange of shots', () => {
    const { battle } = scene({ A: ['lancer', 0, 0, 4], x: ['bulwark', 2, 0, 4] });
    const fallen = ({ state }) => Object.keys(state.fallen ?? {});
    // Each needs a hit and the higher of two damage rolls: 0.85 / 2, and then 0.7 / 2.
    expect(odds(battle, 'A', shoot('x'), fallen)).toEqual({
      exact: true,
      unfinished: 0,
      margin: 0,
      outcomes: [
        { value: ['x'], chance: 0.425 },
        { value: [], chance: 0.37375 },
        { value: ['A'], chance: 0.20125 },
      ],
    });
  });

  const pair = { A: ['trooper', 0, 0], B: ['ranger', 0, 1], x: ['picket', 4, 0] };
  const crossfire = { feat: 'crossfire', target: 'x', partner: 'B' };

  test('crossfire takes a point from both units, and can end the partner’s turn', () => {
    const { battle, events } = scene(pair);
    act(battle, 'B', walk(1, 1));
    expect(battle.legalActions('A')).toContainEqual(crossfire);
    act(battle, 'A', crossfire);
    expect(shots(events)).toEqual(['A 90', 'B 95']);
    expect([asked(battle), budget(battle, 'A')]).toEqual([['A'], 1]);
  });

  test('crossfire refuses a partner whose turn is over', () => {
    const { battle } = scene(pair);
    battle.commit('B');
    battle.runRound();
    expect(() => battle.declare('A', crossfire)).toThrow('partner needs a point');
  });

  test('a kill refunds a point, even the last, once a stage', () => {
    const cast = { ...pair, x: ['picket', 4, 0, 1], y: ['picket', 4, 1, 1], z: ['picket', 9, 0] };
    const { battle, events } = sceneWhere(cast, ({ battle, units }) => {
      act(battle, 'B', walk(1, 1));
      act(battle, 'B', shoot('x'));
      if (units.x) return false;
      expect(budget(battle, 'B')).toBe(1);
      act(battle, 'B', shoot('y'));
      return !units.y;
    });
    expect(cues(events, 'refunded')).toHaveLength(1);
    expect(asked(battle)).toEqual(['A']);
  });

  test('rally, recoil and brace change the chance to hit, and wear off', () => {
    const { battle, events } = scene({ ...pair, B: ['signaller', 0, 1] });
    expect(() => battle.declare('A', { feat: 'rally', target: 'B' })).toThrow('signaller');
    act(battle, 'B', { feat: 'rally', target: 'A' });
    act(battle, 'A', shoot('x'));
    act(battle, 'A', shoot('x'));
    act(battle, 'B', { feat: 'brace' });
    act(battle, 'x', shoot('B'));
    skipTo(battle, 'player');
    act(battle, 'A', shoot('x'));
    skipTo(battle, 'enemy');
    act(battle, 'x', shoot('B'));
    expect(shots(events)).toEqual(['A 95', 'A 70', 'x 40', 'A 75', 'x 65']);
  });

  test('rally adds 1 to the same damage roll', () => {
    const { play, units } = rigged({ ...pair, B: ['signaller', 0, 1] });
    play('A', shoot('x'), { rolls: [true, 3] });
    expect(units.x.hp).toBe(47);
    play('B', { feat: 'rally', target: 'A' });
    play('A', shoot('x'), { rolls: [true, 3] });
    expect(units.x.hp).toBe(43);
  });
});

describe('tactics', () => {
  const asSquad = (battle, read) => battle.query('A', (ctx) => read(knownTo(ctx, 'squad')));

  test('the worth of a shot is its mean damage, with cover and effects', () => {
    const cast = { A: ['trooper', 0, 0], B: ['signaller', 0, 1], x: ['picket', 3, 2] };
    const { battle, play, units } = rigged(cast, { terrain: ['....', '....', '..o.'] });
    play('B', { feat: 'rally', target: 'A' });
    play('x', { feat: 'brace' });
    const { outcomes } = odds(battle, 'A', shoot('x'), ({ state }) => 50 - state.units.x.hp);
    const mean = outcomes.reduce((sum, { value, chance }) => sum + value * chance, 0);
    expect(mean).toBeCloseTo(0.4 * 4);
    expect(asSquad(battle, (known) => punch(known, 'A', 'x', units.A.at, units.x.at))).toBeCloseTo(
      mean,
    );
  });

  test('a foe that the squad cannot see is no threat to it', () => {
    const threatOf = (kind) => {
      const { battle, units } = rigged({ A: ['trooper', 0, 0], x: [kind, 5, 0] });
      return asSquad(battle, (known) => exposure(known, 'A', units.A.at));
    };
    expect([threatOf('picket'), threatOf('sniper')]).toEqual([0.65 * 2.5, 0]);
  });
});

describe('the scripted enemy', () => {
  const script = { enemy: 'script' };

  test('a lobber shows its aim a stage ahead, and hits only those who stay', () => {
    const cast = { A: ['trooper', 0, 0], B: ['trooper', 0, 1], x: ['lobber', 9, 0] };
    const { battle, units } = scene(cast, script);
    skipTo(battle, 'player');
    expect([units.x.intent, units.A.hp]).toEqual([{ x: 0, y: 0 }, 50]);
    act(battle, 'A', walk(2, 0));
    skipTo(battle, 'player');
    expect([units.A.hp, units.B.hp]).toEqual([50, 46]);
  });

  test('a lobber’s shell falls with it', () => {
    const cast = { A: ['ranger', 0, 0], x: ['lobber', 5, 0, 1], y: ['picket', 11, 4] };
    const { battle, units } = sceneWhere(cast, ({ battle, units }) => {
      skipTo(battle, 'enemy');
      act(battle, 'x', { feat: 'mark', target: { x: 0, y: 0 } });
      skipTo(battle, 'player');
      act(battle, 'A', shoot('x'));
      return !units.x;
    });
    skipTo(battle, 'player');
    expect(units.A.hp).toBe(50);
  });

  test('a ripper closes in and bites, and a picket with no shot keeps watch', () => {
    const cast = { A: ['trooper', 0, 0], x: ['ripper', 5, 0], y: ['picket', 11, 4] };
    const { battle, events } = scene(cast, script);
    skipTo(battle, 'player');
    const featsOf = (id) =>
      ofType(events, 'actionStart').flatMap(({ actor, action }) =>
        actor === id ? action.feat : [],
      );
    expect(featsOf('x')).toEqual(['walk', 'shoot']);
    expect(featsOf('y')).toEqual(['walk', 'overwatch']);
  });
});

describe('whole games', () => {
  const wins = (map, player) =>
    SEEDS.filter((seed) => play(newBattle(seed, { map }), player) === 'squad').length;

  test.each(Object.keys(MAPS))(
    'the careful player mostly wins %s',
    (map) => {
      expect(wins(map, careful)).toBeGreaterThanOrEqual(6);
    },
    60_000,
  );

  test('the careless player wins the depot and mostly loses the other two', () => {
    expect(wins('depot', careless)).toBeGreaterThanOrEqual(6);
    expect(wins('causeway', careless)).toBeLessThanOrEqual(2);
    expect(wins('foundry', careless)).toBeLessThanOrEqual(1);
  }, 60_000);

  test.each(Object.keys(MAPS))(
    'random play of both sides on %s survives loads',
    (map) => {
      const random = makeSeededRng(map);
      const pick = (items) => items[Math.floor(random() * items.length)];
      const battle = newBattle(1, { map, enemy: 'input' });
      while (battle.runRound() !== 'battleEnd' && battle.round <= 5) {
        const request = pick(battle.requests);
        if (!request) continue;
        const input = randomAnswer(battle, request, pick);
        const twin = Battle.load(rules, JSON.parse(JSON.stringify(battle.save())));
        for (const each of [battle, twin]) {
          expect(each.apply(input)).toMatchObject({ ok: true });
          each.runRound();
        }
        expect(twin.checksum()).toBe(battle.checksum());
      }
    },
    60_000,
  );

  test('an unknown map is refused by name', () => {
    expect(() => newBattle(1, { map: 'moon' })).toThrow('There is no map "moon"');
  });

  test('main prints a game to its end', async () => {
    const output = await outputOf(() => import('../../examples/squad/main.js'));
    expect(output).toMatch(/Round 1, deploy stage[^]*falls[^]*The squad wins in round \d+\.$/);
  });
});
