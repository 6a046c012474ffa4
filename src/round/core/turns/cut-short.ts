import type { Turn } from '../records.js';
import type { Own } from '../sealed.js';
import type { TurnParts } from './turns.js';

/**
 * One step of a round that a rule has cut short: turns that have begun are to end, and the others
 * go. End hooks may add more, so it is tried before each step. Returns `false` if nothing was left to cut.
 */
export function cutTurns(m: TurnParts): boolean {
  const { round, turns, planning, requests, queue } = m;
  if (round.phase === 'planning') {
    planning.clear();
    round.endPlanning();
    return true;
  }
  // A beat that has been listed is played whole.
  if (m.beats?.listed) return false;
  const left: Own<Turn>[] = turns
    .all()
    .filter(({ state, endsEarly }) => state === 'fresh' || !endsEarly);
  if (!left.length) return false;
  requests.closeAll();
  const unplayed = left.filter(({ state }) => state === 'fresh');
  const noteEdit = unplayed.length ? m.fog?.beforeEdit(true) : undefined;
  for (const turn of left) {
    turn.endsEarly = true;
    requests.closeFor(turn);
    turns.wake(turn.actor);
  }
  for (const turn of unplayed) {
    const { actor } = turn;
    turns.remove(turn);
    queue.dropAll(actor.actions, 'cancelled');
    if (!actor.turns.length) planning.reset(actor);
  }
  if (unplayed.length) m.journal.emit('orderChanged');
  noteEdit?.();
  return true;
}
