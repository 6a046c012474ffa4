import type { Parts } from '../parts.js';
import { think } from '../planning/ai.js';
import type { Actor, Turn } from '../records.js';
import type { Own } from '../sealed.js';
import type { TurnParts } from './turns.js';

// When sides alternate, or a lineup says so, a side picks who takes a place in the turn list.

/** Those who may play the turn at `slot`, at most `most` of them. */
export function candidates(m: Parts, slot: Turn, most = Infinity): Actor[] {
  const { side } = slot.actor;
  if (slot.pool) return m.pools!.unpicked(slot.pool).filter((actor) => actor.side === side);
  const actors = [slot.actor];
  for (let turn = slot.next; turn && actors.length < most; turn = turn.next) {
    if (turn.actor.side === side && isMovable(turn)) actors.push(turn.actor);
  }
  return actors;
}

/** Whether an actor of the side is among the `candidates`, without listing them. */
export function isCandidate(m: Parts, slot: Turn, actor: Actor): boolean {
  if (slot.pool) return candidates(m, slot).includes(actor);
  return actor === slot.actor || actor.turns.some(isMovable);
}

const isMovable = ({ state, pinned }: Turn) => state === 'fresh' && !pinned;

/** One step towards a side's pick of who plays the turn at `slot`. `false` while it waits. */
export function stepPick(m: TurnParts, slot: Own<Turn>): boolean {
  const { requests, turns } = m;
  if (requests.find(slot)) return false;
  const { actor } = slot;
  // An ai side goes in order. Its answer is kept, since asking twice could roll dice twice.
  const settled = (actor.skipsNextTurn && !slot.pool) || think(m, actor, actor);
  if (slot !== turns.coming.first) return true;
  if (settled || candidates(m, slot, 2).length < 2) slot.pinned = true;
  else {
    requests.closeAll();
    requests.ask(actor, { kind: 'pick', slot });
  }
  return true;
}

export function pick(m: TurnParts, slot: Own<Turn>, actor: Actor): void {
  const { requests, turns, journal } = m;
  const isAnother = actor !== slot.actor;
  const done = isAnother ? m.observers?.edit({ edit: 'activate', id: actor.id }) : undefined;
  const noteEdit = isAnother ? m.fog?.beforeEdit(true) : undefined;
  requests.closeFor(slot);
  slot.elapsed = 0;
  if (slot.pool) {
    turns.handOver(slot, actor);
    slot.pinned = true;
    m.pools!.settle();
  } else {
    const turn: Own<Turn> = isAnother ? actor.turns.find(isMovable)! : slot;
    turn.pinned = true;
    if (isAnother) turns.exchange(turn, slot);
  }
  if (isAnother) journal.emit('orderChanged');
  noteEdit?.();
  done?.(true);
}
