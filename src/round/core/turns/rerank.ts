import { place } from '../../../lists/place.js';
import type { Score } from '../../../model/context.js';
import { isInitiative } from '../../../order/initiative.js';
import type { Actor, Turn } from '../records.js';
import type { TurnParts } from './turns.js';

/**
 * Gives one actor a new initiative, and leaves both lists as a sort would, but moves only that actor.
 * Returns whether its turn moved; or nothing, with nothing done, if the others may be out of order.
 */
export function rerank(m: TurnParts, actor: Actor, score?: Score): boolean | undefined {
  const { roster, round, guard } = m;
  const { order } = round;
  const { coming } = m.turns;
  if (!roster.isSorted() || !isInitiative(order)) return;
  order.rerank(actor, score);
  // As much as a sort, so that a loop is broken at the same step either way.
  guard.weigh(roster.list.size);
  roster.reinsert(actor, order.compare);

  const turnOf = ({ turns }: Actor) => turns.find(({ list, pinned }) => list === coming && !pinned);
  const turn = turnOf(actor);
  if (!turn) return false;
  let anchor: Turn | undefined;
  for (let next = actor.next; next && !anchor; next = next.next) anchor = turnOf(next);
  // It takes along the pinned turns behind it.
  const moved = [turn];
  let behind = turn.next;
  for (; behind?.pinned; behind = behind.next) moved.push(behind);
  if (behind === anchor) return false;
  for (const each of moved) place(coming, each, anchor);
  return true;
}
