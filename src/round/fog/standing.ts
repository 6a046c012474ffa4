import { isSameData } from '../../data/checks.js';
import type { Id } from '../../model/game.js';
import type { Machine } from '../machine.js';

// `orderChanged` would tell of a hidden actor's edit, so a side gets it only if what it sees has moved.

/** The coming turns in order, and what else decides an actor's next one. */
export type Standing = { coming: Id[]; marks: [Id, unknown][] };

export function standingOf({ round, turns, roster }: Machine): Standing | undefined {
  if (!round.laidOut) return;
  const speedOf = (rank: unknown) =>
    round.order.timeline && (rank as { speed?: number } | undefined)?.speed;
  return {
    coming: [...turns.open.toArray(), ...turns.coming.toArray()].map(({ actor }) => actor.id),
    marks: roster.list
      .toArray()
      .map((actor) => [actor.id, [actor.skipsNextTurn, speedOf(actor.rank)]]),
  };
}

export function isReordered(
  before: Standing | undefined,
  after: Standing | undefined,
  sees: (id: Id) => boolean,
): boolean {
  // An order that has just been laid out is news in any case, and needs no event.
  if (!before || !after) return false;
  const seen = ({ coming, marks }: Standing) => [
    coming.filter(sees),
    marks.filter(([id]) => sees(id)),
  ];
  return !isSameData(seen(before), seen(after));
}
