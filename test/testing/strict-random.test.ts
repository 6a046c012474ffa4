import { Battle } from 'roundkeeper';
import { CheckError, checkRules, strict } from 'roundkeeper/testing';
import { expect, it } from 'vitest';
import { isPlanned, playAtRandom, randomBattle, randomRules } from '../support/random-rules.js';

const SEEDS = Array.from({ length: 60 }, (_, seed) => seed);

/** Plays at random, and goes back now and then. Gives all that was seen. */
function play(battle, seed) {
  const heard = [];
  battle.on('event', (event) => heard.push(JSON.stringify(event)));
  for (let part = 0; part < 3; part++) {
    heard.push(JSON.stringify(playAtRandom(battle, `${seed} ${part}`, { steps: 40 })));
    heard.push(battle.checksum(), JSON.stringify([battle.view('red'), battle.forecast(3)]));
    if (battle.canUndo()) battle.undo();
    else if (seed % 2) {
      const end = battle.position;
      battle.seek(end >> 1);
      battle.seek(end);
      battle.rewind(end - (end >> 2));
    }
  }
  return [heard, battle.recording()];
}

it('a strict battle plays as a plain one does, under random rules', () => {
  for (const seed of SEEDS) {
    const start = () => randomBattle(seed, { record: true, undo: true }).battle;
    expect(play(strict(start()), seed), `seed ${seed}`).toEqual(play(start(), seed));
  }
});

it('checkRules finds no fault in random rules but the ones that throw on purpose', () => {
  let passed = 0;
  for (const seed of SEEDS.slice(0, 30)) {
    const { rules, options } = randomRules(seed);
    try {
      checkRules(rules, options, { games: 1, seed, rounds: 3 });
      passed++;
    } catch (error) {
      if (error.message.startsWith('No feat was ever played')) continue;
      if (!(error instanceof CheckError && isPlanned(error.cause))) throw error;
      expect(Battle.replay(rules, error.recording).round).toBeLessThanOrEqual(3);
    }
  }
  expect(passed).toBeGreaterThan(10);
});
