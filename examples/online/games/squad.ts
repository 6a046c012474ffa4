// The squad game for two, under fog. Host it with GAME=games/squad.ts.
import { Battle } from 'roundkeeper';
import { newBattle, rules } from '../../squad/rules.js';
import type { HostedGame } from '../server/game.js';

/** One player leads the squad, and the other its enemy. */
export const game: HostedGame = {
  name: 'squad',
  sides: { red: 'squad', blue: 'enemy' },
  start: (seed) => newBattle(seed, { enemy: 'input' }),
  load: (saved) => Battle.load(rules, saved),
};
