import { isList, isObject } from '../data/checks.js';
import { SAVE_LIMITS } from '../data/json.js';
import type { Id } from '../model/game.js';
import { stateData } from '../round/copy/snapshot.js';
import type { Machine } from '../round/machine.js';
import type { Actor } from '../round/records.js';

/** What has happened since `before` that `side` must not be able to take back, if anything. */
export function barrier(m: Machine, before: Machine, side: Id): string | undefined {
  const noted = m.barriers.since(before.journal.moment, side);
  if (noted) return noted;
  const drew = (was: Actor) => {
    const deck = m.roster.find(was.id)?.deck;
    return deck && JSON.stringify(deck.draw) !== JSON.stringify(was.deck?.draw);
  };
  if (before.roster.list.toArray().some(drew) || drawPiles(before) !== drawPiles(m)) {
    return 'a card was drawn';
  }
}

/** Whether another side has been asked since. Once its countdown runs, undo would reset it. */
export const waitsForOthers = (m: Machine, before: Machine, side: Id): boolean =>
  [...m.requests.open].some(({ actor, id }) => actor.side !== side && id > before.requests.lastId);

/** Those of the game's own decks. They are plain data, so a draw shows only afterwards. */
function drawPiles(m: Machine): string {
  const piles: unknown[] = [];
  const seen = new Set<unknown>();
  const search = (value: unknown, depth: number) => {
    if (typeof value !== 'object' || seen.has(value)) return;
    seen.add(value);
    if (isObject(value) && isList(value.draw) && isList(value.hand) && isList(value.discard))
      piles.push(value.draw);
    else if (value && depth) for (const field of Object.values(value)) search(field, depth - 1);
  };
  search(stateData(m), SAVE_LIMITS.depth);
  return JSON.stringify(piles);
}
