import type { Parts } from '../parts.js';
import type { Task, Turn } from '../records.js';
import { choose, endTurn, needsPick, opensWith, openTurn } from './play.js';
import type { TurnParts } from './turns.js';

// A short cut for `runRound`: the steps that `step` would take, without asking each time what is
// next. It hands back at the first thing that is out of the ordinary.

/** Whether actions and turns follow each other with no hook between them, and nobody is told. */
export function canRunStraight({ journal: { wanted }, rules, observers }: Parts): boolean {
  const isHeard = wanted.actionStart || wanted.actionEnd || wanted.turnStart || wanted.turnEnd;
  return rules.runsStraight && !isHeard && !observers;
}

/** Plays on from the open turn. Returns `false`, having played nothing, if that needs a full step. */
export function runStraight(m: TurnParts): boolean {
  const { turns, journal } = m;
  const { moment } = journal;
  const known = journal.events.length;
  const { playsAtOnce } = m.round.mode;
  for (let goesOn = true; goesOn && turns.active && isOrdinary(m, turns.active);) {
    const turn = turns.active;
    const { actor } = turn;
    const task = actor.actions.first as Task | undefined;
    if (!playsAtOnce) m.planning.commitQuietly(actor);
    if (task) {
      if (playsAtOnce) m.requests.closeAll();
      m.actions.playUnwatched(task);
      goesOn = leftNothingToDo(m) && isQuiet(m, known);
    } else if (actor.committed) {
      endTurn(m, turn);
      goesOn = isQuiet(m, known) && openNextTurn(m) && isQuiet(m, known);
    } else {
      choose(m, turn);
      return true;
    }
  }
  return journal.moment > moment;
}

/** Whether a turn has only to play a simple action, to wait for input, or to end. */
function isOrdinary(m: TurnParts, turn: Turn): boolean {
  const { turns, round, effects, rules } = m;
  const { actions, committed } = turn.actor;
  return (
    turn === turns.open.first &&
    turn.state === 'running' &&
    !turn.endsEarly &&
    !effects.any &&
    (committed || !rules.ai) &&
    (!actions.first || (actions.first as Task).feat.runsStraight) &&
    !(round.mode.playsAtOnce && opensWith(m, turns.coming.first, turn))
  );
}

const leftNothingToDo = ({ frames, round, queue }: Parts): boolean =>
  !frames.present &&
  !round.ending &&
  !round.cutShort &&
  !queue.followUps.size &&
  !queue.agenda.size;

const isQuiet = ({ journal, guard }: Parts, known: number): boolean =>
  !guard.addedWork && !journal.error && journal.events.length === known;

/** Opens the next turn, unless something else could come first. Returns whether it did. */
function openNextTurn(m: TurnParts): boolean {
  const { turns, queue, round } = m;
  const next = turns.coming.first;
  if (!next || turns.open.size || queue.scheduled.size) return false;
  if (round.mode.playsAtOnce && (turns.parked.size || needsPick(m, next))) return false;
  openTurn(m, next);
  return true;
}
