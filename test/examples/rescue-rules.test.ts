import { describe, expect, it } from 'vitest';
import { parseLevel } from '../../examples/rescue/level.js';
import { planTurn } from '../../examples/rescue/planner.js';
import { newBattle } from '../../examples/rescue/rules.js';
import { playAtRandom, playOut, shipped } from './rescue-support.js';

const at = (row, column) => ({ row, column });
const seeds = Array.from({ length: 100 }, (_, seed) => seed);

/** A battle that waits for its first declaration. A always acts before B. */
function start(diagram, settings = {}) {
  const crew = [{ symbol: 'A', agility: 20 }];
  if (diagram.join().includes('B')) crew.push({ symbol: 'B', agility: -20 });
  const battle = newBattle(
    parseLevel(JSON.stringify({ spread: 0, crew, diagram, ...settings })),
    1,
  );
  const cues = [];
  battle.on('cue', ({ cue }) => cues.push(cue));
  battle.runRound();
  const play = (...actions) => {
    const { actor } = battle.requests[0];
    for (const action of actions) battle.declare(actor, action);
    battle.commit(actor);
    return battle.runRound();
  };
  return { battle, cues, play };
}

const playPlanned = (battle) =>
  playOut(battle, (id) => planTurn(battle, id).forEach((action) => battle.declare(id, action)));

describe('feats', () => {
  it('walks to a bare target, with a cue for each step', () => {
    const { cues, play } = start(['A#@', '...']);
    play({ target: at(1, 1) });
    expect(cues).toEqual([
      { kind: 'step', who: 'A', from: at(0, 0), to: at(1, 0) },
      { kind: 'step', who: 'A', from: at(1, 0), to: at(1, 1) },
    ]);
  });

  it('judges a declaration from where the queued actions lead, and changes nothing', () => {
    const { battle, play } = start(['A+..@']);
    const before = structuredClone(battle.state);
    expect(() => battle.declare('A', { target: at(0, 2) })).toThrow('No clear way');
    battle.declare('A', { feat: 'break', target: at(0, 1) });
    expect(battle.legalActions('A')).toContainEqual({ feat: 'walk', target: at(0, 2) });
    expect(battle.state).toEqual(before);
    play({ target: at(0, 2) });
    expect(battle.state.crew[0].at).toEqual(at(0, 2));
  });

  it('offers exactly the targets that can be declared', () => {
    const { battle } = start(['..@..', '.=A+.', '..$^.']);
    const accepted = [];
    for (const feat of ['walk', 'move', 'break', 'save']) {
      for (let cell = 0; cell < 15; cell++) {
        const action = { feat, target: at(Math.floor(cell / 5), cell % 5) };
        try {
          battle.retract('A', battle.declare('A', action));
          accepted.push(action);
        } catch (error) {
          expect(error.code).toBe('notAllowed');
        }
      }
    }
    const targeted = battle.legalActions('A').filter((action) => action.target);
    expect(accepted).toHaveLength(6);
    expect(targeted).toHaveLength(6);
    expect(targeted).toEqual(expect.arrayContaining(accepted));
  });

  it.each([null, 'a1', { row: '0', column: 1 }])('refuses the target %j', (target) => {
    const { battle } = start(['A.@']);
    expect(() => battle.declare('A', { target })).toThrow(/target/);
    expect(battle.queued('A')).toEqual([]);
  });

  it('declares lowest first and plays highest first, so the slower save fizzles', () => {
    const { battle, cues, play } = start(['A@B.@']);
    const dropped = [];
    battle.on('actionDropped', ({ actor, reason }) => dropped.push([actor, reason]));
    expect(battle.requests[0].actor).toBe('B');
    play({ feat: 'save', target: at(0, 1) });
    play({ feat: 'save', target: at(0, 1) });
    expect(cues).toMatchObject([{ kind: 'rescue', who: 'A' }]);
    expect(dropped).toEqual([['B', 'fizzled']]);
  });

  it('smothers a fire with a crate', () => {
    const { battle, play } = start(['A=^@']);
    play({ feat: 'move', target: at(0, 1) });
    expect(battle.state.tiles).toEqual([['floor', 'floor', 'crate', 'victim']]);
  });

  it('douses the fires within three cells of a broken tank', () => {
    const { battle, play } = start(['A~^^^^@']);
    play({ feat: 'break', target: at(0, 1) });
    expect(battle.state.tiles[0].indexOf('fire')).toBe(5);
  });

  it('loots each pile once', () => {
    const { battle, cues, play } = start(['A$@']);
    battle.declare('A', { feat: 'loot' });
    expect(() => battle.declare('A', { feat: 'loot' })).toThrow('No valuables');
    play();
    expect(cues).toMatchObject([{ kind: 'pocket', coins: battle.state.coins }]);
    expect(battle.state.coins).toBeGreaterThanOrEqual(2);
  });

  it('beats out fires and gains adrenaline by panic', () => {
    const { battle, cues, play } = start(['.^.', '^A^', '.^@']);
    play({ feat: 'panic' }, { feat: 'panic' }, { feat: 'panic' });
    const doused = cues.flatMap((cue) => cue.doused).length;
    expect(doused).toBeGreaterThan(0);
    expect(battle.state.tiles.flat().filter((tile) => tile === 'fire')).toHaveLength(4 - doused);
    expect(battle.state.crew[0].adrenaline).toBe(5);
  });
});

describe('whole games', () => {
  it.each([
    ['victimsLost', ['A#^@'], 1],
    ['crewLost', ['A^#@'], 2],
    ['collapsed', ['A#@'], 4],
  ])('ends as %s when nobody acts', (result, diagram, round) => {
    const { battle } = start(diagram, { spread: 6, rounds: 4 });
    expect(playOut(battle, () => {})).toBe(result);
    expect(battle.round).toBe(round);
  });

  it.each(['house', 'warehouse', 'hotel'])('the planner wins %s on most seeds', (name) => {
    const level = shipped(name);
    expect(level.crew.length).toBeGreaterThanOrEqual(4);
    const wins = seeds.filter((seed) => playPlanned(newBattle(level, seed)) === 'won');
    expect(wins.length).toBeGreaterThan(60);
    expect(level).toEqual(shipped(name));
  });

  it('random play wins the house sometimes, and keeps the state plain JSON', () => {
    const level = shipped('house');
    const wins = seeds.filter((seed) => {
      const battle = newBattle(level, seed);
      const result = playAtRandom(battle, seed);
      expect(JSON.parse(JSON.stringify(battle.state))).toStrictEqual(battle.state);
      return result === 'won';
    });
    expect(wins.length).toBeGreaterThan(3);
    expect(wins.length).toBeLessThan(50);
  });
});
