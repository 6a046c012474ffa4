import { makeSeededRng, type Battle } from 'roundkeeper';
import { chooseTurn } from '../rescue/bot.js';
import { planTurn } from '../rescue/planner.js';
import { newBattle } from '../rescue/rules.js';
import type { Rescue, RescueState } from '../rescue/types.js';

/** Takes a seat at a battle, and gives the function that declares a rescuer's actions. */
type Player = (battle: Battle<Rescue>, seed: number) => (id: string) => void;

export const PLAYERS = {
  random(battle, seed) {
    const random = makeSeededRng(`player ${seed}`);
    return (id) => {
      for (let all; (all = battle.legalActions(id)).length > 0;) {
        battle.declare(id, all[Math.floor(random() * all.length)]!);
      }
    };
  },
  planner: (battle) => (id) => {
    for (const action of planTurn(battle, id)) battle.declare(id, action);
  },
  bot: (battle, seed) => (id) => {
    for (const action of chooseTurn(battle, id, seed)) battle.declare(id, action);
  },
} satisfies Record<string, Player>;

export type PlayerName = keyof typeof PLAYERS;

/** Plays one whole battle, which depends on nothing but the arguments. */
export function wins(level: RescueState, player: PlayerName, seed: number): boolean {
  const battle = newBattle(level, seed);
  const declare = PLAYERS[player](battle, seed);
  while (battle.phase !== 'over') {
    if (battle.runRound() !== 'waiting') continue;
    const actor = battle.requests[0]!.actor!;
    declare(actor);
    battle.commit(actor);
  }
  return battle.result === 'won';
}
