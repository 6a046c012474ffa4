import { ID_BLOCK } from '../../../planning/simultaneous.js';
import type { StageRecord } from '../../../rules/rulebook.js';
import type { Parts } from '../parts.js';
import { planOf, type Actor, type Plan, type Task } from '../records.js';
import type { OwnPlan, PlanningActor } from './planning.js';
import { budgetLeft } from './price.js';

// For other sides' views, and for a copy of the battle in which secret plans are replaced.

/** Takes an actor's secret declarations back, with their costs and cards, and tells nobody. */
export function refundSecrets(m: Parts, actor: PlanningActor): void {
  refund(m, actor);
  if (m.planning.isSecret) actor.spent = 0;
  const asks: readonly OwnPlan[] = actor.asks ?? [];
  for (const ask of asks) {
    refund(m, ask);
    if (m.round.mode.secret) ask.committed = ask.aiGoesOn = false;
  }
  // These would tell how much it had declared, and that it had.
  actor.secretId -= actor.secretId % ID_BLOCK;
  m.requests.hideReturn(actor);
}

function refund(m: Parts, plan: OwnPlan): void {
  plan.spent = spentInTheOpen(m, plan);
  for (const task of secretsIn(m, plan)) {
    m.queue.unlist(task);
    m.queue.retire(task, 'hand');
    m.resources?.refund(task);
  }
}

/** What has been declared in secret, and has yet to start. */
export const secretsIn = ({ round }: Parts, plan: Plan): Task[] =>
  (plan.actions.toArray() as Task[]).filter(
    ({ source, stage = round.stage }) => source !== 'rules' && stage.planning.secret,
  );

/** What is left of an actor's budget, as far as other sides know. */
export function budgetInTheOpen(m: Parts, actor: Actor): number {
  const plan = planOf(actor);
  const spent = plan === actor && m.planning.isSecret ? 0 : spentInTheOpen(m, plan);
  return budgetLeft(m, actor, { spent, bonus: plan.bonus });
}

function spentInTheOpen(m: Parts, plan: Plan): number {
  let { spent } = plan;
  for (const { stage, cost } of secretsIn(m, plan))
    if (m.round.phase === 'idle' || stage === m.stages?.current) spent -= cost;
  // Costs such as 0.1 leave a trace in the last digits.
  return Math.max(0, Math.round(spent * 1e9) / 1e9);
}

/** Lets `declare` fill an actor's plan for a stage whose planning has closed. */
export function planLate(
  { round, queue }: Parts,
  actor: PlanningActor,
  stage: StageRecord,
  declare: () => void,
): void {
  const { spent, bonus } = actor;
  const isEarlier = stage !== round.stage;
  actor.secretId = queue.reserveIds(ID_BLOCK);
  if (isEarlier) actor.spent = actor.bonus = 0;
  round.asIfPlanning(stage, declare);
  if (isEarlier) [actor.spent, actor.bonus] = [spent, bonus];
}
