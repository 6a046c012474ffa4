import type { Machine } from '../machine.js';
import type { Task } from '../records.js';
import { choose, endTurn, needsPick, opensWith, openTurn } from './play.js';

// A short cut for `runRound`: the steps that `step` would take, without asking each time what is
// next. It hands back at the first thing that is out of the ordinary.

/** Whether actions and turns follow each other with no hook between them, and nobody is told. */
export function canRunStraight(m: Machine): boolean {
  const { wanted } = m.journal;
  if (wanted.actionStart || wanted.actionEnd || wanted.turnStart || wanted.turnEnd) return false;
  const { order } = m.round;
  return m.rules.isPlain && !(order.repeats || order.timeline || order.beats);
}

/** Plays on from the open turn. Returns `false`, having played nothing, if that needs a full step. */
export function runStraight(m: Machine): boolean {
  const { turns, actions, queue, journal } = m;
  const { moment } = journal;
  const { playsAtOnce } = m.round.mode;
  const known = journal.events.length;
  for (let turn = turns.active; turn && turn === turns.open.first; turn = turns.active) {
    const { actor } = turn;
    if (turn.state !== 'running' || turn.endsEarly || m.effects.any) break;
    if (playsAtOnce && opensWith(m, turns.coming.first, turn)) break;
    if (!actor.committed) {
      if (m.rules.ai) break;
      if (!playsAtOnce) m.planning.commitQuietly(actor);
    }
    const task = actor.actions.first as Task | undefined;
    if (task) {
      if (task.feat.canRun) break;
      if (playsAtOnce) m.requests.closeAll();
      actions.playUnwatched(task);
      if (actions.frame || m.guard.addedWork || m.round.ending || m.waits.trail) break;
      if (queue.followUps.size || queue.agenda.size) break;
      if (journal.error || journal.events.length > known) break;
    } else if (!actor.committed) {
      choose(m, turn);
      return true;
    } else {
      endTurn(m, turn);
      const next = turns.coming.first;
      if (!next || turns.open.size || queue.scheduled.size || m.guard.addedWork) break;
      if (journal.error || journal.events.length > known) break;
      if (playsAtOnce && (turns.parked.size || needsPick(m, next))) break;
      openTurn(m, next);
      if (journal.error || journal.events.length > known) break;
    }
  }
  return journal.moment > moment;
}
