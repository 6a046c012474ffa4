import { isList, isObject } from '../data/checks.js';
import { SAVE_LIMITS } from '../data/json.js';
import { isReference } from '../data/paths.js';
import type { Id } from '../model/game.js';
import { stateData } from '../round/copy/snapshot.js';
import type { Machine } from '../round/machine.js';

/** What undo needs to know of an earlier point to tell whether it may go back there. */
export interface Landmark {
  /** Whose input came there. */
  side: Id;
  at: number;
  lastRequest: number;
  /** Each actor's draw pile, and those in the state, as text. */
  actorPiles: Map<Id, string>;
  statePiles: string;
}

export const landmark = (m: Machine, side: Id): Landmark => ({
  side,
  at: m.journal.moment,
  lastRequest: m.requests.lastId,
  actorPiles: new Map(
    m.rules.deck &&
      m.roster.list
        .toArray()
        .flatMap(({ id, deck }) => (deck ? [[id, JSON.stringify(deck.draw)]] : [])),
  ),
  statePiles: drawPiles(m),
});

/** What has happened since that its side must not be able to take back, if anything. */
export function barrier(
  m: Machine,
  { at, side, actorPiles, statePiles }: Landmark,
): string | undefined {
  const noted = m.barriers.since(at, side);
  if (noted) return noted;
  const drew = [...actorPiles].some(([id, pile]) => {
    const deck = m.roster.find(id)?.deck;
    return deck && JSON.stringify(deck.draw) !== pile;
  });
  if (drew || statePiles !== drawPiles(m)) return 'a card was drawn';
}

/** Whether another side has been asked since. Once its countdown runs, undo would reset it. */
export const waitsForOthers = (m: Machine, { side, lastRequest }: Landmark): boolean =>
  [...m.requests.open].some(({ actor, id }) => actor.side !== side && id > lastRequest);

/** Those of the game's own decks. They are plain data, so a draw shows only afterwards. */
function drawPiles(m: Machine): string {
  const piles: unknown[] = [];
  const seen = new Set<unknown>();
  const search = (value: unknown, depth: number) => {
    if (!isReference(value) || seen.has(value)) return;
    if (isObject(value) && isList(value.draw) && isList(value.hand) && isList(value.discard)) {
      seen.add(value);
      return void piles.push(value.draw);
    }
    // A map's cells are many, and quicker to look at twice than to remember.
    if (!isList(value) && !holdsObject(value)) return;
    seen.add(value);
    if (depth) for (const field of Object.values(value)) search(field, depth - 1);
  };
  search(stateData(m), SAVE_LIMITS.depth);
  return JSON.stringify(piles);
}

function holdsObject(value: object): boolean {
  for (const key in value) if (isReference(value[key as keyof object])) return true;
  return false;
}
