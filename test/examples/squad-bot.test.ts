import { Battle } from 'roundkeeper';
import { autoplay } from 'roundkeeper/ai';
import { describe, expect, test } from 'vitest';
import { firstThought, squadBot } from '../../examples/squad/bot.js';
import { MAPS } from '../../examples/squad/maps.js';
import { careful, playMatch, scripted } from '../../examples/squad/players.js';
import { newBattle, rules } from '../../examples/squad/rules.js';
import { wilson } from '../../examples/squad/wilson.js';

const OPEN = Array(3).fill('............');
const WALLED = ['......#.....', '......#.....', '......#.....', '............'];
const at = (feat, x, y) => ({ feat, target: { x, y } });

function skipTo(battle, stage) {
  do {
    for (const { actor } of battle.requests) battle.commit(actor);
    while (battle.runRound() === 'roundEnd');
  } while (battle.stage !== stage);
}

function act(battle, id, action) {
  battle.declare(id, action);
  battle.runRound();
}

/** A unit is `[kind, x, y, more?]`, and in the squad if its id has a capital. */
function scene(cast, { stage = 'player', seed = 1, ...rest } = {}) {
  const units = {};
  for (const [id, [kind, x, y, more]] of Object.entries(cast))
    units[id] = { kind, hp: 6, at: { x, y }, side: /[A-Z]/.test(id) ? 'squad' : 'enemy', ...more };
  const state = { terrain: WALLED, units, arrivals: [], lastRound: 12, enemy: 'input', ...rest };
  const battle = newBattle(seed, { state });
  battle.runRound();
  skipTo(battle, stage);
  return battle;
}

const guessed = (battle, side, seed = 1) => battle.fork({ seed, side });
const decision = (battle, side, seed = 1) => squadBot('thorough', seed).decide(battle, side);

describe('battles that differ only in what a side cannot see', () => {
  const shown = { Ann: ['trooper', 1, 0], Bo: ['ranger', 0, 1], rat: ['picket', 5, 1] };
  const pairs = {
    squad() {
      const cast = { ...shown, a: ['sniper', 5, 0], b: ['bulwark', 8, 0, { hp: 2 }] };
      const other = scene(cast, {
        seed: 2,
        stage: 'enemy',
        mines: [{ side: 'enemy', at: { x: 2, y: 0 } }],
        arrivals: [{ id: 'c', kind: 'ripper', at: { x: 11, y: 0 }, round: 3 }],
        fallen: { d: { kind: 'picket', side: 'enemy', hp: 0, at: { x: 9, y: 0 } } },
      });
      act(other, 'a', { feat: 'overwatch' });
      skipTo(other, 'player');
      const one = scene({ ...shown, z: ['ripper', 9, 1] }, { stage: 'enemy' });
      skipTo(one, 'player');
      return [one, other];
    },
    enemy() {
      const other = scene({ ...shown, Cy: ['trooper', 8, 0], Di: ['lancer', 9, 1] }, { seed: 2 });
      act(other, 'Cy', at('mine', 7, 0));
      act(other, 'Cy', { feat: 'overwatch' });
      skipTo(other, 'enemy');
      return [scene(shown, { stage: 'enemy' }), other];
    },
  };

  test.each(['squad', 'enemy'])('give the %s the same guesses and decisions', (side) => {
    const [one, other] = pairs[side]();
    expect(other.view(side).state).toEqual(one.view(side).state);
    for (let seed = 1; seed <= 5; seed++) {
      const whole = (battle) => {
        const fork = guessed(battle, side, seed);
        const effects = (id) => fork.query(id, (ctx) => ctx.effects(id).map(({ kind }) => kind));
        return [fork.state, fork.actors().map((id) => [id, effects(id)])];
      };
      expect(whole(other)).toEqual(whole(one));
      expect(decision(other, side, seed)).toEqual(decision(one, side, seed));
    }
  });

  test('give the same decision, though a hidden watcher covers the way that is taken', () => {
    const cast = { Ann: ['lancer', 0, 1, { hp: 2 }], rat: ['ripper', 11, 1] };
    const [safe, covered] = [{}, { eye: ['sniper', 11, 0] }].map((hidden) => {
      const battle = scene({ ...cast, ...hidden }, { terrain: OPEN, stage: 'enemy' });
      if (hidden.eye) act(battle, 'eye', { feat: 'overwatch' });
      skipTo(battle, 'player');
      return battle;
    });
    const input = decision(covered, 'squad');
    expect(input).toEqual(decision(safe, 'squad'));
    const feats = [];
    covered.on('actionStart', ({ action }) => feats.push(action.feat));
    act(covered, input.actor, input.action);
    expect(feats).toEqual(['walk', 'snapShot']);
  });
});

describe('a guess', () => {
  test('keeps a foe that went out of sight near where it was, as it was', () => {
    const cast = { Ann: ['trooper', 0, 0], rat: ['ripper', 5, 3, { hp: 3 }] };
    const battle = scene(cast, { stage: 'enemy' });
    act(battle, 'rat', at('walk', 6, 3));
    act(battle, 'rat', at('walk', 11, 3));
    const { units } = guessed(battle, 'squad').state;
    expect(Object.keys(battle.view('squad').state.units)).toEqual(['Ann']);
    expect(units.rat).toMatchObject({ kind: 'ripper', hp: 3 });
    expect(units.rat.at.x).toBeLessThan(10);
  });

  test('does not bring back a foe that was seen to fall', () => {
    const battle = scene({
      Ann: ['ranger', 0, 0],
      rat: ['ripper', 2, 0, { hp: 1 }],
      z: ['picket', 8, 0],
    });
    act(battle, 'Ann', at('walk', 1, 0));
    while (battle.state.units.rat) {
      skipTo(battle, 'player');
      act(battle, 'Ann', { feat: 'shoot', target: 'rat' });
    }
    expect(Object.keys(guessed(battle, 'squad').state.units)).toEqual(['Ann', 'stranger']);
  });

  test('has a lobber for a mark from nowhere, and a mine for a sapper that has laid one', () => {
    const cast = { Ann: ['trooper', 0, 0], z: ['lobber', 8, 0], rat: ['sapper', 3, 0] };
    const battle = scene(cast, { stage: 'enemy' });
    act(battle, 'z', at('mark', 0, 0));
    act(battle, 'rat', at('mine', 2, 0));
    const fork = guessed(battle, 'squad');
    expect(fork.view('squad').state.marks).toEqual([{ x: 0, y: 0 }]);
    expect(fork.actors()).not.toContain('z');
    expect(fork.state.mines).toMatchObject([{ side: 'enemy' }]);
  });

  test.each(Object.keys(MAPS))(
    'changes nothing that a side sees or may do, all through a game on %s',
    (map) => {
      const seen = (battle, side) => {
        const { state } = battle.view(side);
        return { ...state, marks: state.marks.map(({ x, y }) => `${x},${y}`).sort() };
      };
      let count = 0;
      playMatch(newBattle(3, { map, enemy: 'input' }), (battle, side) => {
        const fork = guessed(battle, side, ++count);
        expect(seen(fork, side)).toEqual(seen(battle, side));
        expect(fork.legalInputs(side)).toEqual(battle.legalInputs(side));
        return firstThought(battle, side, 1);
      });
      expect(count).toBeGreaterThan(30);
    },
    60_000,
  );
});

describe('the bot', () => {
  test('finishes off a foe', () => {
    const cast = {
      Ann: ['ranger', 0, 1],
      big: ['picket', 5, 0],
      small: ['picket', 5, 2, { hp: 1 }],
    };
    expect(decision(scene(cast, { terrain: OPEN }), 'squad').action).toEqual({
      feat: 'shoot',
      target: 'small',
    });
  });

  test('ends its turn clear of a mark', () => {
    const battle = scene(
      { Ann: ['trooper', 1, 1], z: ['lobber', 7, 1] },
      { terrain: OPEN, stage: 'enemy' },
    );
    act(battle, 'z', at('mark', 1, 1));
    while (battle.stage !== 'player') battle.runRound();
    while (battle.stage === 'player') {
      battle.apply(decision(battle, 'squad'));
      battle.runRound();
    }
    expect(battle.state.units.Ann.hp).toBe(6);
  });

  test('finds by search that a shot would draw a deadly counter, which its first thought misses', () => {
    const cast = { Ann: ['trooper', 2, 1, { hp: 3 }], big: ['bulwark', 4, 1, { hp: 9 }] };
    const battle = scene(cast, { terrain: OPEN });
    const shot = { feat: 'shoot', target: 'big' };
    expect(firstThought(battle, 'squad', 1).action).toEqual(shot);
    expect(decision(battle, 'squad').action).not.toEqual(shot);
  });

  test('gives the same input after a load and in slices, and leaves the battle alone', async () => {
    const battle = scene({ Ann: ['trooper', 0, 1], rat: ['picket', 5, 1] }, { stage: 'enemy' });
    const before = battle.checksum();
    const bot = squadBot('thorough', 7);
    const input = bot.decide(battle, 'enemy');
    const loaded = Battle.load(rules, JSON.parse(JSON.stringify(battle.save())));
    expect(await bot.decideAsync(loaded, 'enemy')).toEqual(input);
    expect(battle.checksum()).toBe(before);
  }, 60_000);

  test('wins the depot as the squad, from deployment on, under autoplay', async () => {
    const battle = newBattle(1);
    const stop = new AbortController();
    const playing = autoplay(battle, {
      sides: ['squad'],
      decide: squadBot('quick', 1).decide,
      signal: stop.signal,
    });
    while (battle.phase !== 'over') await battle.playRound();
    stop.abort();
    await playing;
    expect(battle.result).toBe('squad');
  }, 60_000);

  test.each(['quick', 'thorough'])(
    'plays the enemy to the end, and draws blood: %s',
    (strength) => {
      const fallen = ['depot', 'causeway', 'foundry'].flatMap((map) => {
        const battle = newBattle(1, { map, enemy: 'input' });
        playMatch(battle, scripted(careful), squadBot(strength, 1).decide);
        return Object.values(battle.state.fallen).map(({ side }) => side);
      });
      expect(fallen).toContain('squad');
    },
    60_000,
  );

  test('halts under fire rather than walk on into a second watcher', () => {
    const cast = { Ann: ['ranger', 0, 0], Bo: ['lancer', 1, 2], rat: ['ripper', 8, 1, { hp: 5 }] };
    for (let seed = 1; ; seed++) {
      const battle = scene(cast, { terrain: OPEN, seed });
      for (const id of ['Ann', 'Bo']) act(battle, id, { feat: 'overwatch' });
      act(battle, 'rat', at('walk', 3, 1));
      if (battle.requests[0]?.kind !== 'choose' || battle.state.units.rat.at.x < 5) continue;
      expect(decision(battle, 'enemy')).toEqual({ type: 'choose', actor: 'rat', indices: [0] });
      return;
    }
  });

  test('names an unknown strength, a side that is not played, and one that is not asked', () => {
    const battle = scene({ Ann: ['trooper', 0, 1], rat: ['picket', 5, 1] });
    expect(() => squadBot('godlike', 1)).toThrow('no strength "godlike"');
    expect(() => decision(battle, 'audience')).toThrow('not "audience"');
    expect(() => decision(battle, 'enemy')).toThrow('no legal input');
  });
});

test('a Wilson interval is as tables give it', () => {
  expect(wilson(5, 10).map((share) => share.toFixed(4))).toEqual(['0.2366', '0.7634']);
  expect(wilson(0, 20).map((share) => share.toFixed(4))).toEqual(['0.0000', '0.1611']);
});
