import { isSameData } from '../../../data/checks.js';
import type { Id } from '../../../model/game.js';
import { bySerial } from '../../core/records.js';
import type { FogHost } from './host.js';

// `orderChanged` would tell of a hidden actor's edit, so a side gets it only if what it sees has moved.

/** The coming turns in order, and what else decides an actor's next one. */
export type Standing = { coming: Id[]; marks: [Id, unknown][] };

/** A sort is announced only if a turn moves, which may be past a hidden one. So the initiative list must not count. */
export function standingOf(
  { round, turns, roster }: FogHost,
  isSort: boolean,
): Standing | undefined {
  if (!round.laidOut) return;
  const actors = roster.list.toArray();
  if (isSort) actors.sort(bySerial);
  const speedOf = (rank: unknown) =>
    round.order.timeline && (rank as { speed?: number } | undefined)?.speed;
  return {
    coming: [...turns.open.toArray(), ...turns.coming.toArray()].map(({ actor }) => actor.id),
    marks: actors.map((actor) => [actor.id, [actor.skipsNextTurn, speedOf(actor.rank)]]),
  };
}

/** The order on both sides of an edit. */
export type Change = { before: Standing | undefined; after: Standing | undefined };

/** A change, less the turns that it merely used up or handed out. */
export function amongThoseWhoStay(before?: Standing, after?: Standing): Change {
  const within = (one?: Standing, other?: Standing) => {
    const stays = new Set(other?.coming);
    return one && { ...one, coming: one.coming.filter((id) => stays.has(id)) };
  };
  return { before: within(before, after), after: within(after, before) };
}

export function isReordered(change: Change | undefined, sees: (id: Id) => boolean): boolean {
  const { before, after } = change ?? {};
  // An order that has just been laid out is news in any case, and needs no event.
  if (!before || !after) return false;
  const seen = ({ coming, marks }: Standing) => [
    coming.filter(sees),
    marks.filter(([id]) => sees(id)),
  ];
  return !isSameData(seen(before), seen(after));
}
