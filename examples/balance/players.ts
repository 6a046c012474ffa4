import { makeSeededRng, type Battle } from 'roundkeeper';
import { chooseTurn } from '../rescue/bot.js';
import { planTurn } from '../rescue/planner.js';
import { newBattle } from '../rescue/rules.js';
import type { Rescue, RescueAction, RescueState } from '../rescue/types.js';

export type Feat = RescueAction['feat'];

/** Takes a seat at a battle, and gives the function that declares a rescuer's actions. */
type Player = (battle: Battle<Rescue>, seed: number, banned?: Feat) => (id: string) => void;

const allowed = (battle: Battle<Rescue>, id: string, banned: Feat | undefined) =>
  battle.legalActions(id).filter(({ feat }) => feat !== banned);

export const PLAYERS = {
  random(battle, seed, banned?) {
    const random = makeSeededRng(`player ${seed}`);
    return (id) => {
      for (let all; (all = allowed(battle, id, banned)).length > 0;) {
        battle.declare(id, all[Math.floor(random() * all.length)]!);
      }
    };
  },
  planner: (battle, seed, banned?) => (id) => {
    for (const action of planTurn(battle, id, banned)) battle.declare(id, action);
  },
  bot: (battle, seed, banned?) => (id) => {
    for (const action of chooseTurn(battle, id, seed, banned)) battle.declare(id, action);
  },
} satisfies Record<string, Player>;

export type PlayerName = keyof typeof PLAYERS;

/** Plays one whole battle, which depends on nothing but the arguments. */
export function wins(level: RescueState, player: PlayerName, seed: number, banned?: Feat): boolean {
  const battle = newBattle(level, seed);
  const declare = PLAYERS[player](battle, seed, banned);
  while (battle.phase !== 'over') {
    if (battle.runRound() !== 'waiting') continue;
    const actor = battle.requests[0]!.actor!;
    declare(actor);
    battle.commit(actor);
  }
  return battle.result === 'won';
}
