import { readFileSync } from 'node:fs';
import { PLAYERS } from '../../examples/balance/players.js';
import { parseLevel } from '../../examples/rescue/level.js';

export const levelText = (name) =>
  readFileSync(new URL(`../../examples/rescue/levels/${name}.json`, import.meta.url), 'utf8');

export const shipped = (name) => parseLevel(levelText(name));

/** Plays to the end. `answer` declares for an actor, which is then committed. */
export function playOut(battle, answer) {
  while (battle.phase !== 'over') {
    if (battle.runRound() !== 'waiting') continue;
    const { actor } = battle.requests[0];
    answer(actor);
    battle.commit(actor);
  }
  return battle.result;
}

export const playAtRandom = (battle, seed) => playOut(battle, PLAYERS.random(battle, seed));
