// The chances of an attack, from the rules themselves: no formula is repeated here.
import type { Battle } from 'roundkeeper';
import { odds } from 'roundkeeper/ai';
import { CROSSFIRE_AIM } from './feats/attacks.js';
import { coverAt } from './grid.js';
import type { Game, SquadAction } from './types.js';
import { profileOf, unitOf } from './units.js';

export type Attack = Extract<SquadAction, { target: string }>;

/** One term of the chance to hit, in percent. */
export interface ShotStep {
  cause: 'aim' | 'cover' | 'crossfire' | Game['effect'];
  change: number;
}

export interface ShotOdds {
  hit: number;
  kill: number;
  /** That the target survives, fires back and hits. */
  hitBack: number;
  /** The chance of each loss of health, from none to all that the target has. */
  damage: { amount: number; chance: number }[];
  /** For each unit that fires, what its chance is the sum of, before that is kept from 5 to 100. */
  shots: { unit: string; steps: ShotStep[] }[];
}

export const isAttack = (action: SquadAction): action is Attack =>
  action.feat === 'shoot' || action.feat === 'crossfire';

/**
 * With `side`, `odds` would sample guesses at the hidden foes. An attack involves none of them, so the
 * whole battle gives exact chances and no secret.
 */
export function shotOdds(battle: Battle<Game>, actor: string, attack: Attack): ShotOdds {
  const { units } = battle.state;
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
    shots: (attack.feat === 'crossfire' ? [actor, attack.partner] : [actor]).map((unit) => ({
      unit,
      steps: stepsOf(battle, unit, attack),
    })),
  };
}

function stepsOf(battle: Battle<Game>, unit: string, { feat, target }: Attack): ShotStep[] {
  return battle.query(unit, (ctx) => {
    const { state } = ctx;
    const changes = (stat: 'aim' | 'defence', id: string, base: number, sign: number) =>
      ctx.statSteps(stat, id, base).map(({ effect, value }, at, all) => ({
        cause: effect.kind,
        change: sign * (value - (all[at - 1]?.value ?? base)),
      }));
    const { aim } = profileOf(state, unit);
    const cover = coverAt(state, unitOf(state, target).at, unitOf(state, unit).at);
    const steps: ShotStep[] = [
      { cause: 'aim', change: aim },
      ...changes('aim', unit, aim, 1),
      { cause: 'cover', change: -cover },
      ...changes('defence', target, cover, -1),
      { cause: 'crossfire', change: feat === 'crossfire' ? CROSSFIRE_AIM : 0 },
    ];
    return steps.filter(({ change }) => change !== 0);
  });
}
