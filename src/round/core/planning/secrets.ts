import { ID_BLOCK } from '../../../planning/simultaneous.js';
import type { StageRecord } from '../../../rules/rulebook.js';
import type { Parts } from '../parts.js';
import type { Task } from '../records.js';
import type { OwnPlan, PlanningActor } from './planning.js';

// For a copy of the battle in which other sides' secret plans are replaced.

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

function refund({ queue, round, stages }: Parts, plan: OwnPlan): void {
  for (const task of plan.actions.toArray() as Task[]) {
    if (task.source === 'rules' || !(task.stage ?? round.stage).planning.secret) continue;
    queue.unlist(task);
    queue.retire(task, 'hand');
    if (round.phase === 'idle' || task.stage === stages?.current) plan.spent -= task.cost;
  }
  // Costs such as 0.1 leave a trace in the last digits.
  plan.spent = Math.max(0, Math.round(plan.spent * 1e9) / 1e9);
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
