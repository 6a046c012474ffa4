import { needAmount } from '../../data/checks.js';
import { refuse } from '../../model/errors.js';
import type { Action } from '../../model/game.js';
import { show } from '../../random/show.js';
import type { FeatRecord } from '../../rules/rulebook.js';
import { checkCards } from '../actions/cards.js';
import { FAILED } from '../calls.js';
import type { Machine } from '../machine.js';
import type { Actor, Plan } from '../records.js';

/** Lets costs such as 0.1 add up to their budget. */
const SLACK = 1e-9;

export function budgetLeft({ rules, calls, queryCtx }: Machine, actor: Actor, plan: Plan): number {
  const { budget = Infinity } = rules;
  const whole =
    typeof budget === 'number'
      ? budget
      : calls.call('budget', actor, undefined, () => needAmount('budget', budget(queryCtx)));
  return Math.max(0, whole - plan.spent);
}

/** Safe in the middle of a step: if the `budget` rule throws, the budget counts as spent. */
export function isSpent(m: Machine, actor: Actor, plan: Plan): boolean {
  const left = m.calls.attempt('budget', actor, undefined, () => budgetLeft(m, actor, plan));
  return left === FAILED || left < SLACK;
}

/** Refuses an action that may not be declared, or else gives its cost. */
export function price(
  m: Machine,
  actor: Actor,
  plan: Plan,
  feat: FeatRecord,
  action: Action,
  mustRunNow: boolean,
): number {
  if (action.card !== undefined) checkCards(actor, action);
  if (feat.canDeclare) consult(m, 'canDeclare', actor, feat, action);
  if (mustRunNow && feat.canRun) consult(m, 'canRun', actor, feat, action);
  const cost = typeof feat.cost === 'number' ? feat.cost : askCost(m, actor, feat.cost, action);
  if (m.rules.budget !== undefined) checkBudget(m, actor, plan, feat, cost);
  return cost;
}

function consult(
  m: Machine,
  rule: 'canDeclare' | 'canRun',
  actor: Actor,
  feat: FeatRecord,
  action: Action,
): void {
  const verdict = m.calls.call(rule, actor, action, () => feat[rule]!(m.queryCtx, action));
  if (verdict === true) return;
  const reason = typeof verdict === 'string' && verdict;
  refuse('notAllowed', reason || `${rule} of feat ${show(feat.name)} gave ${show(verdict)}.`);
}

function askCost(
  m: Machine,
  actor: Actor,
  cost: Exclude<FeatRecord['cost'], number>,
  action: Action,
): number {
  return m.calls.call('cost', actor, action, () => needAmount('cost', cost(m.queryCtx, action)));
}

function checkBudget(m: Machine, actor: Actor, plan: Plan, feat: FeatRecord, cost: number): void {
  const left = budgetLeft(m, actor, plan);
  if (cost <= left + SLACK) return;
  refuse(
    'overBudget',
    `Feat ${show(feat.name)} costs ${cost}, and actor ${show(actor.id)} has ${left} left.`,
  );
}
