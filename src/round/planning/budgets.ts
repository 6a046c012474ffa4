import { need } from '../../data/checks.js';
import type { Machine } from '../machine.js';
import type { Actor } from '../records.js';
import { openTurnOf } from '../turns/progress.js';
import { isSpent } from './price.js';

/** Adds to the budget of an actor's open turn, or else of its coming one. A negative amount spends. */
export function addBudget(m: Machine, actor: Actor, amount: number): void {
  need(Number.isFinite(amount), 'The amount', 'a finite number', amount);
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
