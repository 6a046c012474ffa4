import type { Machine } from '../machine.js';
import { think } from '../planning/ai.js';
import type { Turn } from '../records.js';

// When sides alternate, a place in the turn list belongs to a side, which picks who takes it.

/** The coming turns that the side of `slot` may play in its place, at most `most` of them. */
export function candidates(slot: Turn, most = Infinity): Turn[] {
  const turns = [slot];
  for (let turn = slot.next; turn && turns.length < most; turn = turn.next) {
    if (turn.actor.side === slot.actor.side && turn.state === 'fresh' && !turn.pinned)
      turns.push(turn);
  }
  return turns;
}

/** One step towards a side's pick of who plays the turn at `slot`. `false` while it waits. */
export function stepPick(m: Machine, slot: Turn): boolean {
  const { requests, turns } = m;
  if (requests.find(slot)) return false;
  const { actor } = slot;
  // An ai side goes in order. Its answer is kept, since asking twice could roll dice twice.
  const settled = actor.skipsNextTurn || think(m, actor, actor);
  if (slot !== turns.coming.first) return true;
  if (settled || candidates(slot, 2).length < 2) slot.pinned = true;
  else {
    requests.closeAll();
    requests.ask(actor, { kind: 'pick', slot });
  }
  return true;
}

export function pick({ requests, turns, journal }: Machine, slot: Turn, turn: Turn): void {
  requests.closeFor(slot);
  turn.pinned = true;
  slot.elapsed = 0;
  if (turn === slot) return;
  turns.exchange(turn, slot);
  journal.emit('orderChanged');
}
