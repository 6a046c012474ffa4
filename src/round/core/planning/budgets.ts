import { need } from '../../../data/checks.js';
import type { Parts } from '../parts.js';
import type { Actor, Prompt } from '../records.js';
import type { Own } from '../sealed.js';
import { openTurnOf } from '../turns/progress.js';
import type { PlanningActor } from './planning.js';
import { isSpent } from './price.js';

/** Adds to the budget of an actor's ask or open turn, or else of its coming turn. A negative amount spends. */
export function addBudget(m: Parts, actor: Actor, amount: number): void {
  need(Number.isFinite(amount), 'The amount', 'a finite number', amount);
  const ask = actor.asks?.at(-1);
  if (!(ask && m.corrects('askBudget') && addToAsk(m, ask, amount))) addToTurn(m, actor, amount);
}

/** Returns `false` if the ask is only waiting to be closed, and so would take the amount along. */
function addToAsk(m: Parts, ask: Own<Prompt, 'bonus' | 'committed'>, amount: number): boolean {
  const { actor } = ask;
  const wasSpent = !!m.rules.autoCommit && isSpent(m, actor, ask);
  if (ask.committed && !wasSpent && !ask.actions.size) return false;
  ask.bonus += amount;
  if (!m.rules.autoCommit) return true;
  if (!ask.committed) m.planning.autoCommit(actor, ask);
  else if (wasSpent && !isSpent(m, actor, ask)) ask.committed = false;
  return true;
}

function addToTurn(m: Parts, actor: PlanningActor, amount: number): void {
  const { rules, round, turns, planning } = m;
  const turn = openTurnOf(m, actor);
  const wasSpent = !!rules.autoCommit && isSpent(m, actor, actor);
  const isAsked = turn ? !!round.mode.playsAtOnce : round.phase === 'planning';
  const isOver = turn
    ? isAsked && actor.committed && !wasSpent && !actor.actions.size
    : actor.turns.some((each) => each.list !== turns.coming);
  // A turn that is only waiting to be closed would take the amount along.
  if (isOver) actor.laterBonus += amount;
  else actor.bonus += amount;
  if (isOver || !isAsked || !rules.autoCommit) return;
  if (!isSpent(m, actor, actor)) {
    if (wasSpent && actor.committed) planning.reopen(actor);
  } else if (!actor.committed && (turn || actor.planner)) planning.autoCommit(actor, actor);
}
