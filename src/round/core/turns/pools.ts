import type { Id } from '../../../model/game.js';
import type { Parts } from '../parts.js';
import type { Actor, Turn } from '../records.js';
import type { PoolsSlot } from '../slots.js';
import { takesPart } from '../stages.js';
import type { TurnParts } from './turns.js';

// A `{ pick }` of a lineup is a turn with a pool of actors. Until its side picks, it is lent to one
// of them, so that forecasts, edits and timeouts have someone to go by.

function unpicked({ roster, turns, round }: Parts, pool: readonly Id[]): Actor[] {
  return [...new Set(pool)].flatMap((id) => {
    const actor = roster.find(id);
    if (!actor || !takesPart(round.stage, actor) || turns.picked?.has(id)) return [];
    return actor.turns.some((turn) => turn.pool && (turn.pinned || turn.state !== 'fresh'))
      ? []
      : actor;
  });
}

const isUnsettled = (turn: Turn): boolean => !!turn.pool && turn.state === 'fresh' && !turn.pinned;

const openPickFor = (m: Parts, actor: Actor): Turn | undefined =>
  m.turns.picked &&
  m.turns.coming
    .toArray()
    .find((turn) => isUnsettled(turn) && unpicked(m, turn.pool!).includes(actor));

/** Lends each unsettled turn to a different actor. Returns those for which nobody is left. */
function lendPools(m: TurnParts): Turn[] {
  const slots = m.turns.coming.toArray().filter(isUnsettled);
  const chances = new Map<Id, number>();
  const count = ({ pool }: Turn, by: number) =>
    pool!.forEach((id) => chances.set(id, (chances.get(id) ?? 0) + by));
  for (const slot of slots) count(slot, 1);
  const lent = new Set<Actor>();
  return slots.filter((slot) => {
    count(slot, -1);
    // Whoever has the fewest other chances, so that overlapping pools all get someone.
    const free = unpicked(m, slot.pool!).filter((actor) => !lent.has(actor));
    const [actor] = free.sort((x, y) => chances.get(x.id)! - chances.get(y.id)!);
    if (actor) {
      lent.add(actor);
      m.turns.handOver(slot, actor);
    }
    return !actor;
  });
}

/** What `byLineup` brings to a battle. */
export const poolsOf = (m: TurnParts): PoolsSlot => ({
  unpicked: (pool) => unpicked(m, pool),
  openPickFor: (actor) => openPickFor(m, actor),
  settle() {
    if (m.turns.picked) for (const turn of lendPools(m)) m.turns.remove(turn);
  },
  release(actor) {
    if (m.turns.picked) for (const turn of lendPools(m)) m.turns.handOver(turn, actor);
  },
});
