import type { TurnStatus } from '../../../model/game.js';
import type { Parts } from '../parts.js';
import type { Actor, Turn } from '../records.js';
import { hasTurns, nextAction, takesPart } from '../stages.js';

export const isClosing = (turn: Turn): boolean => turn.endsEarly || turn.state === 'ending';

/** The turn that an actor is taking, unless that is closing. */
export const openTurnOf = ({ turns }: Parts, actor: Actor): Turn | undefined =>
  actor.turns.find((turn) => turn.list !== turns.coming && !isClosing(turn));

/** How far an actor has got in this round, or in this stage. */
export function turnOf(m: Parts, actor: Actor): TurnStatus {
  const open = openTurnOf(m, actor);
  if (open && !isFinished(m, open)) return 'open';
  if (hasTurnToCome(m, actor)) return 'coming';
  return actor.turns.length || (m.round.number && actor.playedInRound === m.round.number)
    ? 'done'
    : 'none';
}

/** Its actor has committed and all has been played, so the machine has only to close it. */
function isFinished(m: Parts, turn: Turn): boolean {
  const { round, turns, frames, queue } = m;
  if (!round.mode.playsAtOnce || !turn.actor.committed || nextAction(m, turn.actor)) return false;
  const isPlaying = frames.present || frames.inWait || queue.agenda.size || queue.followUps.size;
  return !(isPlaying && turn === turns.active && turn.list === turns.open);
}

function hasTurnToCome(m: Parts, actor: Actor): boolean {
  const { round, turns, stages } = m;
  if (actor.turns.some((turn) => turn.list === turns.coming)) return true;
  if (round.phase === 'idle' || round.phase === 'over' || round.phase === 'closing') return false;
  if (!takesPart(round.stage, actor) || !hasTurns(round.stage) || (stages && !stages.current))
    return false;
  if (!round.laidOut) return !actor.rank || (round.order.isDue?.(actor, false) ?? true);
  if (round.order.isDue) return round.order.isDue(actor, true);
  return !!m.pools?.openPickFor(actor);
}
