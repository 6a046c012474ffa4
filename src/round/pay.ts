import type { Action, Id } from '../model/game.js';
import { budgetOf } from '../rules/resources.js';
import type { AllParts } from './all-parts.js';
import type { OwnPlan } from './core/planning/planning.js';
import { budgetLeft, costOf, stageFor } from './core/planning/price.js';
import { planOf, type Task } from './core/records.js';
import type { Own } from './core/sealed.js';

/**
 * Prices an action as the battle now stands. What it returns takes that cost for the action's task,
 * down to 0, and refuses nothing.
 */
export function billFor(m: AllParts, id: Id, action: Action): (task: Own<Task>) => void {
  const actor = m.roster.get(id);
  const cost = costOf(m, actor, m.rules.feats.get(action.feat)!, action);
  const { request } = actor;
  const isOffered =
    request?.kind === 'offer' && request.prompt.options.some(({ feat }) => feat === action.feat);
  const paid = isOffered ? 0 : budgetOf(cost);
  const plan: OwnPlan = planOf(actor);
  const stage = stageFor(m, actor);
  // Between rounds, a feat may be for another stage than the one whose budget `ctx.budget` reads.
  const isTaken = stage.budget !== undefined && stage === stageFor(m, actor, action.feat);
  const taken = isTaken ? Math.min(paid, budgetLeft(m, actor, plan)) : 0;
  return (task) => {
    task.cost = paid;
    // Not `spent`, which is not read for a stage that has yet to begin.
    plan.bonus -= taken;
    if (typeof cost !== 'number') m.resources!.pay(task, cost.resources);
  };
}
