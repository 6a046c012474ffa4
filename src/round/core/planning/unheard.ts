import type { ActionId, Id } from '../../../model/game.js';
import { copyAction, featOf } from '../../../rules/actions.js';
import { FULL_TRUST } from '../guard.js';
import type { Parts } from '../parts.js';
import type { Actor } from '../records.js';
import type { Own } from '../sealed.js';

/**
 * A short cut for `declare` between rounds, where no rule has a say and no event is wanted. Gives
 * the action's id; or nothing, having changed nothing, if the input must go the usual way.
 */
export function declareUnheard(m: Parts, id: Id, given: unknown): ActionId | undefined {
  const { round, rules } = m;
  if (round.phase !== 'idle' || m.calls.inRules || !rules.goesUnheard) return;
  const actor: Own<Actor, 'spent'> | undefined = m.roster.findAgain(id);
  if (!actor?.takesTurns || actor.timedOut) return;
  const feat = featOf(rules, given, true);
  if (!feat.goesUnheard) return;
  const action = copyAction(given, feat);
  if (action.card !== undefined) return;
  const task = m.spares.task(m.queue.newId(), actor, feat, action, 'input', undefined);
  task.cost = feat.cost as number;
  task.trust = FULL_TRUST;
  actor.spent += task.cost;
  m.queue.admit(task, actor.actions);
  m.guard.noteInput();
  // One for `declared`, and one for the input.
  m.journal.countMoment(2);
  return task.id;
}
