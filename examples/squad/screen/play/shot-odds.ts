// The chances of an attack, from the rules themselves: no formula is repeated here.
import type { Battle } from 'roundkeeper';
import { odds } from 'roundkeeper/ai';
import type { Game, SquadAction } from '../../types.js';

export type Attack = Extract<SquadAction, { target: string }>;

export interface ShotOdds {
  hit: number;
  kill: number;
  /** That the target survives, fires back and hits. */
  hitBack: number;
  /** The chance of each loss of health, from none to all that the target has. */
  damage: { amount: number; chance: number }[];
}

export const isAttack = (action: SquadAction): action is Attack =>
  action.feat === 'shoot' || action.feat === 'crossfire';

/**
 * With `side`, `odds` would sample guesses at the hidden foes. An attack involves none of them, so the
 * whole battle gives exact chances and no secret.
 */
export function shotOdds(battle: Battle<Game>, actor: string, attack: Attack): ShotOdds {
  const { units } = battle.view('squad').state;
  const { outcomes } = odds(battle, actor, attack, ({ state }) => {
    const loss = (id: string) => units[id]!.hp - (state.units[id]?.hp ?? 0);
    return { dealt: loss(attack.target), isHitBack: loss(actor) > 0 };
  });
  const chanceOf = (test: (value: (typeof outcomes)[number]['value']) => boolean) =>
    outcomes.reduce((sum, { value, chance }) => sum + (test(value) ? chance : 0), 0);
  const amounts = [...new Set(outcomes.map(({ value }) => value.dealt))].sort((a, b) => a - b);
  return {
    hit: chanceOf(({ dealt }) => dealt > 0),
    kill: chanceOf(({ dealt }) => dealt === units[attack.target]!.hp),
    hitBack: chanceOf(({ isHitBack }) => isHitBack),
    damage: amounts.map((amount) => ({
      amount,
      chance: chanceOf(({ dealt }) => dealt === amount),
    })),
  };
}
