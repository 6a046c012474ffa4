import type { Battle } from 'roundkeeper';
import { planTurn } from './planner.js';
import type { Rescue, RescueAction } from './types.js';

/** The effort is counted, not timed, so that every machine makes the same choice. */
const HORIZON = 2;
const FINALISTS = 3;
const FINAL_FUTURES = 3;

/**
 * Chooses actions for the rest of the budget of a rescuer whose request is open, by trying plans
 * out on forks. `battle` is left alone. The same position and `seed` give the same choice.
 */
export function chooseTurn(
  battle: Battle<Rescue>,
  id: string,
  seed: number | string = 0,
  banned?: string,
): RescueAction[] {
  // A fork without a seed would roll the real dice.
  const imagine = (future: number) =>
    battle.fork({ seed: `bot ${seed} ${battle.round} ${id} ${future}` });

  // All plans meet the same futures, so that luck favours none. Ties keep the earlier plan.
  const finalists = plans(imagine(0), id, banned)
    .map((plan) => ({ plan, score: tryOut(imagine(0), id, plan, banned) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, FINALISTS);
  for (let future = 1; future <= FINAL_FUTURES; future++) {
    for (const entry of finalists) entry.score += tryOut(imagine(future), id, entry.plan, banned);
  }
  return finalists.sort((a, b) => b.score - a.score)[0]?.plan ?? [];
}

/** One plan for each legal first action, finished by the planner, whose own plan comes first. */
function plans(draft: Battle<Rescue>, id: string, banned?: string): RescueAction[][] {
  const openings = draft.legalActions(id).filter(({ feat }) => feat !== banned);
  if (openings.length === 0) return [];
  const all = [planTurn(draft, id, banned)];
  for (const opening of openings) {
    draft.declare(id, opening);
    all.push([opening, ...planTurn(draft, id, banned)]);
    draft.retract(id);
  }
  return [...new Map(all.map((plan) => [JSON.stringify(plan), plan])).values()];
}

/** Plays the plan and then the planner's moves for a few rounds. Earlier rescues score more. */
function tryOut(fork: Battle<Rescue>, id: string, plan: RescueAction[], banned?: string): number {
  const submit = (actor: string, actions: RescueAction[]) => {
    for (const action of actions) fork.declare(actor, action);
    fork.commit(actor);
  };
  submit(id, plan);
  let score = 0;
  for (let round = 0; round < HORIZON; round++) {
    while (fork.phase !== 'over' && fork.runRound() === 'waiting') {
      const actor = fork.requests[0]!.actor!;
      submit(actor, planTurn(fork, actor, banned));
    }
    score += worth(fork);
  }
  return score;
}

function worth({ state, phase, result }: Battle<Rescue>): number {
  const ending = phase !== 'over' ? 0 : result === 'won' ? 50 : -50;
  const health = state.crew.reduce((sum, rescuer) => sum + rescuer.health, 0);
  return ending + 10 * (state.saved - state.lost) + health;
}
