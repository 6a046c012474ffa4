import { isList } from '../../../data/checks.js';
import { RefusedError } from '../../../model/errors.js';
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
  // With resources, there may be more to do once the budget is spent.
  if (!plan.aiGoesOn || m.resources || !isSpent(m, actor, plan)) {
    const mayGoOn = m.calls.attempt('answer', 'ai', actor, undefined, () =>
      declareForAi(m, actor, plan),
    );
    if (mayGoOn === undefined) return actor.gone;
    again = mayGoOn !== FAILED && mayGoOn && planning.playsAtOnce(actor, plan);
  }
  plan.aiGoesOn = again;
  if (again || actor.gone) return true;
  if (plan === actor && m.round.mode.betweenRounds) planning.commitQuietly(actor);
  else planning.commit(actor, plan, 'final');
  return true;
}

/** Gives whether asking the `ai` again would come to an end, or nothing if it did not answer. */
function declareForAi(m: Parts, actor: Actor, plan: Plan): boolean | undefined {
  const { ai } = m.rules;
  const answer = ai!(m.ctx);
  if (answer === undefined) return;
  const actions = isList(answer) ? answer : [answer];
  let hasPaid = false;
  try {
    for (const action of actions) {
      if (actor.gone) break;
      const { feat, refund } = m.planning.declare(actor, plan, action, 'ai');
      hasPaid ||= !!refund;
      m.guard.noteWork(feat.name);
      m.barriers.noteSide(actor.side);
    }
  } catch (error) {
    const cannotPay = error instanceof RefusedError && error.code === 'overBudget';
    if (cannotPay && m.resources && plan.aiGoesOn) return false;
    throw error;
  }
  return hasPaid || (actions.length > 0 && m.round.stage.budget !== undefined);
}
