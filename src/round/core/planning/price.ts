import { needAmount } from '../../../data/checks.js';
import type { QueryContext } from '../../../model/context.js';
import { refuse } from '../../../model/errors.js';
import type { Action } from '../../../model/game.js';
import { show } from '../../../random/show.js';
import { budgetOf, readCost, type Cost } from '../../../rules/resources.js';
import type { FeatRecord, StageRecord } from '../../../rules/rulebook.js';
import { checkCards } from '../actions/cards.js';
import { FAILED } from '../calls.js';
import type { Parts } from '../parts.js';
import type { Actor, Plan, Task } from '../records.js';

/** Lets costs such as 0.1 add up to their budget. */
const SLACK = 1e-9;

/** No action costs less than nothing. */
export const REFUSED = -1;

/** The stage whose budget an action takes. Between rounds that depends on its feat. */
export function stageFor({ round, stages }: Parts, actor: Actor, feat?: string): StageRecord {
  return (stages && round.phase === 'idle' && stages.stageAhead(actor, feat)) || round.stage;
}

/** What the actions that were declared for a stage have cost. */
export const spentFor = (actor: Actor, stage: StageRecord): number =>
  (actor.actions.toArray() as Task[]).reduce(
    (sum, task) => sum + (task.stage === stage ? task.cost : 0),
    0,
  );

export function budgetLeft(
  m: Parts,
  actor: Actor,
  plan: Pick<Plan, 'spent' | 'bonus'>,
  stage = stageFor(m, actor),
): number {
  const { budget = Infinity } = stage;
  const whole = typeof budget === 'number' ? budget : askBudget(m, actor, budget);
  const spent = stage === m.round.stage ? plan.spent : spentFor(actor, stage);
  return Math.max(0, whole + plan.bonus - spent);
}

/** Safe in the middle of a step: if the `budget` rule throws, the budget counts as spent. */
export function isSpent(m: Parts, actor: Actor, plan: Plan): boolean {
  const { budget } = stageFor(m, actor);
  const left =
    typeof budget === 'function' ? tryBudget(m, actor, plan) : budgetLeft(m, actor, plan);
  return left === FAILED || left < SLACK;
}

const tryBudget = (m: Parts, actor: Actor, plan: Plan) =>
  m.calls.attempt('query', 'budget', actor, undefined, () => budgetLeft(m, actor, plan));

/**
 * Refuses an action that may not be declared, or else gives its cost. Asked `quietly`, it gives
 * `REFUSED` for what the rules or the budget turn down, since an error is slow to build.
 */
export function price(
  m: Parts,
  actor: Actor,
  plan: Plan,
  feat: FeatRecord,
  action: Action,
  mustRunNow: boolean,
  quietly = false,
): Cost {
  const stage = m.stages && plan === actor ? checkStage(m, actor, feat) : m.round.stage;
  if (action.card !== undefined) checkCards(actor, action);
  const { canDeclare, canRun } = feat;
  const common = m.rules.canDeclare;
  if (common && !allows(m, 'rules.canDeclare', common, actor, action, quietly)) return REFUSED;
  if (canDeclare && !allows(m, 'canDeclare', canDeclare, actor, action, quietly)) return REFUSED;
  // An action that waits for a later stage is judged when that comes.
  const runsNow = mustRunNow && (plan !== actor || !stage.plays || stage.plays.has(feat.name));
  if (runsNow && canRun && !allows(m, 'canRun', canRun, actor, action, quietly)) return REFUSED;
  const cost = costOf(m, actor, feat, action);
  if (stage.budget !== undefined) {
    const left = budgetLeft(m, actor, plan, stage);
    if (budgetOf(cost) > left + SLACK)
      return quietly ? REFUSED : refuseCost(actor, feat, budgetOf(cost), left);
  }
  const lack = typeof cost !== 'number' && m.resources!.lack(actor, cost.resources);
  if (!lack) return cost;
  return quietly ? REFUSED : refuseLack(feat.name, lack);
}

export const costOf = (m: Parts, actor: Actor, { cost }: FeatRecord, action: Action): Cost =>
  typeof cost === 'function' ? askCost(m, actor, cost, action) : cost;

export function refuseLack(feat: string, lack: string): never {
  refuse('overBudget', `Feat ${show(feat)} ${lack}.`);
}

/** Whether the stages, if there are any, let an actor put this feat in its own list now. */
export function fitsStage(m: Parts, actor: Actor, { name }: FeatRecord): boolean {
  const stage = stageFor(m, actor, name);
  return !m.stages || (stage.name !== undefined && (!stage.feats || stage.feats.has(name)));
}

function checkStage(m: Parts, actor: Actor, feat: FeatRecord): StageRecord {
  const { name } = feat;
  const stage = stageFor(m, actor, name);
  if (fitsStage(m, actor, feat)) return stage;
  const when = stage.name === undefined ? 'between rounds' : `in stage ${show(stage.name)}`;
  refuse('notAllowed', `Feat ${show(name)} cannot be declared ${when}.`);
}

/** Why the `canCommit` rule keeps an actor from finishing, if it does. */
export function commitFault(
  { calls, rules: { canCommit } }: Parts,
  actor: Actor,
): string | undefined {
  const verdict = !canCommit || calls.call('query', 'canCommit', actor, undefined, canCommit);
  return verdict === true ? undefined : reasonOf(verdict, 'canCommit');
}

const reasonOf = (verdict: unknown, rule: string) =>
  (typeof verdict === 'string' && verdict) || `${rule} gave ${show(verdict)}.`;

function allows(
  { calls }: Parts,
  name: string,
  rule: NonNullable<FeatRecord['canRun']>,
  actor: Actor,
  action: Action,
  quietly: boolean,
): boolean {
  const verdict = calls.call('query', name, actor, action, rule);
  if (verdict !== true && !quietly) refuseVerdict(verdict, name, action);
  return verdict === true;
}

function refuseVerdict(verdict: unknown, name: string, { feat }: Action): never {
  const rule =
    name === 'rules.canDeclare' ? "The rules' canDeclare" : `${name} of feat ${show(feat)}`;
  refuse('notAllowed', reasonOf(verdict, rule));
}

function askBudget(m: Parts, actor: Actor, budget: (ctx: QueryContext) => number): number {
  return m.calls.call('query', 'budget', actor, undefined, () =>
    needAmount('budget', budget(m.queryCtx)),
  );
}

function askCost(
  m: Parts,
  actor: Actor,
  cost: Exclude<FeatRecord['cost'], Cost>,
  action: Action,
): Cost {
  return m.calls.call('query', 'cost', actor, action, () =>
    readCost('cost', cost(m.queryCtx, action), m.rules.resources),
  );
}

function refuseCost(actor: Actor, feat: FeatRecord, cost: number, left: number): never {
  refuse(
    'overBudget',
    `Feat ${show(feat.name)} costs ${cost} of the budget, and actor ${show(actor.id)} has ${left} left.`,
  );
}
