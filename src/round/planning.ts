import { attempt, call, FAILED } from '../model/calls.js';
import { isList, needAmount } from '../model/checks.js';
import type { FeatRecord } from '../model/define-rules.js';
import { emitActor, emitDeclared } from '../model/emit.js';
import { refuse } from '../model/errors.js';
import type { Action } from '../model/game.js';
import { reuseTask } from '../model/spares.js';
import { FULL_CREDIT, grow, noteSide } from '../model/progress.js';
import {
  type Actor,
  type BattleRecord,
  type Plan,
  type Prompt,
  type Task,
  type Turn,
} from '../model/record.js';
import { makeTurn, place, removeTurn } from '../model/turn-list.js';
import { show } from '../random/show.js';
import { copyAction, featOf } from './action-shape.js';
import { checkCards } from './cards.js';
import { admit } from './queue.js';
import { closeRequest, wake } from './requests.js';

/** Lets costs such as 0.1 add up to their budget. */
const SLACK = 1e-9;

/** Secret declarations take ids from a block per actor, so that ids do not reveal their number. */
export const ID_BLOCK = 1000;

export const planOf = (actor: Actor): Plan => actor.asks?.at(-1) ?? actor;

export const isSecret = (b: BattleRecord): boolean =>
  b.stage === 'planning' && b.rules.planning === 'simultaneous';

export function budgetLeft(b: BattleRecord, actor: Actor, plan = planOf(actor)): number {
  const { budget = Infinity } = b.rules;
  const whole =
    typeof budget === 'number'
      ? budget
      : call(b, 'budget', actor, undefined, () => needAmount('budget', budget(b.queryCtx)));
  return Math.max(0, whole - plan.spent);
}

/** Safe in the middle of a step: if the `budget` rule throws, the budget counts as spent. */
export function isSpent(b: BattleRecord, actor: Actor, plan: Plan): boolean {
  const left = attempt(b, 'budget', actor, undefined, () => budgetLeft(b, actor, plan));
  return left === FAILED || left < SLACK;
}

/** Refuses an action that may not be declared, or else gives its cost. `now`: it must be able to run. */
export function price(
  b: BattleRecord,
  actor: Actor,
  plan: Plan,
  feat: FeatRecord,
  action: Action,
  now: boolean,
): number {
  if (action.card !== undefined) checkCards(actor, action);
  if (feat.canDeclare) consult(b, 'canDeclare', actor, feat, action);
  if (now && feat.canRun) consult(b, 'canRun', actor, feat, action);
  const cost = typeof feat.cost === 'number' ? feat.cost : askCost(b, actor, feat.cost, action);
  if (b.rules.budget !== undefined) checkBudget(b, actor, plan, feat, cost);
  return cost;
}

function consult(
  b: BattleRecord,
  rule: 'canDeclare' | 'canRun',
  actor: Actor,
  feat: FeatRecord,
  action: Action,
): void {
  const verdict = call(b, rule, actor, action, () => feat[rule]!(b.queryCtx, action));
  if (verdict === true) return;
  const reason = typeof verdict === 'string' && verdict;
  refuse('notAllowed', reason || `${rule} of feat ${show(feat.name)} gave ${show(verdict)}.`);
}

function askCost(
  b: BattleRecord,
  actor: Actor,
  cost: Exclude<FeatRecord['cost'], number>,
  action: Action,
): number {
  return call(b, 'cost', actor, action, () => needAmount('cost', cost(b.queryCtx, action)));
}

function checkBudget(
  b: BattleRecord,
  actor: Actor,
  plan: Plan,
  feat: FeatRecord,
  cost: number,
): void {
  const left = budgetLeft(b, actor, plan);
  if (cost <= left + SLACK) return;
  refuse(
    'overBudget',
    `Feat ${show(feat.name)} costs ${cost}, and actor ${show(actor.id)} has ${left} left.`,
  );
}

/** Whether a player's action is about to be played, and so must be able to run. */
export const playsAtOnce = (b: BattleRecord, actor: Actor, plan: Plan): boolean =>
  plan !== actor || b.rules.planning === 'onTurn';

export function declare(
  b: BattleRecord,
  actor: Actor,
  plan: Plan,
  given: unknown,
  source: 'input' | 'ai',
): Task {
  const feat = featOf(b.rules, given, source === 'input');
  const action = copyAction(given, feat);
  // An ai gives a sequence, such as walk and then strike, so its actions are judged as they come up.
  const cost = price(
    b,
    actor,
    plan,
    feat,
    action,
    source === 'input' && playsAtOnce(b, actor, plan),
  );
  const id = isSecret(b) && plan === actor ? secretId(b, actor) : ++b.lastAction;
  const cause = plan === actor ? undefined : (plan as Prompt).cause;
  const task = reuseTask(b, id, actor, feat, action, source, cause);
  task.cost = cost;
  task.credit = source === 'input' ? FULL_CREDIT : 0;
  plan.spent += cost;
  admit(b, task, plan.actions);
  emitDeclared(b, task);
  return task;
}

function reserveIds(b: BattleRecord, actor: Actor): void {
  actor.secretId = (Math.floor(b.lastAction / ID_BLOCK) + 1) * ID_BLOCK;
  b.lastAction = actor.secretId + ID_BLOCK - 1;
}

function secretId(b: BattleRecord, actor: Actor): number {
  if ((actor.secretId + 1) % ID_BLOCK === 0) reserveIds(b, actor);
  return ++actor.secretId;
}

export function commit(b: BattleRecord, actor: Actor, plan: Plan): void {
  plan.committed = true;
  if (actor.request) closeRequest(b, actor.request);
  if (plan === actor) {
    if (actor.timedOut === 'secret') actor.timedOut = false;
    const turn = planTurnOf(actor);
    if (turn) removeTurn(turn);
    else wake(b, actor);
  }
  emitActor(b, 'committed', actor);
}

export const planTurnOf = (actor: Actor): Turn | undefined =>
  actor.turns.find((turn) => turn.stage === 'plan');

/** Puts an actor among those who have yet to declare, before `anchor` or else last. */
export function addPlanner(b: BattleRecord, actor: Actor, dealt: boolean, anchor?: Turn): void {
  const turn = makeTurn(b, actor, false);
  turn.stage = 'plan';
  turn.dealt = dealt;
  actor.committed = actor.auto = false;
  if (isSecret(b)) reserveIds(b, actor);
  place(b.open, turn, anchor);
}

/** Lets the `ai` fill a plan, or commit it. Returns `false` if it leaves the actor to input. */
export function think(b: BattleRecord, actor: Actor, plan: Plan): boolean {
  const { ai, budget } = b.rules;
  if (!ai) return false;
  let again = false;
  if (!plan.auto || !isSpent(b, actor, plan)) {
    const count = attempt(b, 'ai', actor, undefined, () => {
      const answer = ai(b.ctx);
      if (answer === undefined) return;
      const actions = isList(answer) ? answer : [answer];
      for (const action of actions) {
        if (actor.gone) break;
        const { feat } = declare(b, actor, plan, action, 'ai');
        grow(b, feat.name);
        noteSide(b, actor.side);
      }
      return actions.length;
    });
    if (count === undefined) return actor.gone;
    again = count !== FAILED && count > 0 && budget !== undefined && playsAtOnce(b, actor, plan);
  }
  plan.auto = again;
  if (again || actor.gone) return true;
  // Nobody waits for a commit under free planning, so there is none to announce.
  if (plan === actor && b.rules.planning === 'free') plan.committed = true;
  else commit(b, actor, plan);
  return true;
}
