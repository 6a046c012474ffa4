import { isList } from '../../../data/checks.js';
import { FAILED } from '../calls.js';
import type { Parts } from '../parts.js';
import type { Actor, Plan } from '../records.js';
import type { OwnPlan } from './planning.js';
import { isSpent } from './price.js';

/** Lets the `ai` fill a plan, or commit it. Returns `false` if it leaves the actor to input. */
export function think(m: Parts, actor: Actor, plan: OwnPlan): boolean {
  const { planning, rules } = m;
  if (!rules.ai) return false;
  let again = false;
  if (!plan.aiGoesOn || !isSpent(m, actor, plan)) {
    const count = m.calls.attempt('answer', 'ai', actor, undefined, () =>
      declareForAi(m, actor, plan),
    );
    if (count === undefined) return actor.gone;
    again =
      count !== FAILED &&
      count > 0 &&
      m.round.stage.budget !== undefined &&
      planning.playsAtOnce(actor, plan);
  }
  plan.aiGoesOn = again;
  if (again || actor.gone) return true;
  if (plan === actor && m.round.mode.betweenRounds) planning.commitQuietly(actor);
  else planning.commit(actor, plan, 'final');
  return true;
}

/** Gives the number of actions that the `ai` chose, or nothing if it did not answer. */
function declareForAi(m: Parts, actor: Actor, plan: Plan): number | undefined {
  const { ai } = m.rules;
  const answer = ai!(m.ctx);
  if (answer === undefined) return;
  const actions = isList(answer) ? answer : [answer];
  for (const action of actions) {
    if (actor.gone) break;
    const { feat } = m.planning.declare(actor, plan, action, 'ai');
    m.guard.noteWork(feat.name);
    m.barriers.noteSide(actor.side);
  }
  return actions.length;
}
