import { isList, isObject } from '../data/checks.js';
import type { Frozen } from '../data/frozen.js';
import { SAVE_LIMITS } from '../data/json.js';
import { isReference } from '../data/paths.js';
import type { Id } from '../model/game.js';
import type { Deck } from '../piles/deck.js';
import type { Core } from '../round/port.js';

/** What undo needs to know of an earlier point to tell whether it may go back there. */
export interface Baseline {
  /** Whose input came there. */
  side: Id;
  at: number;
  lastRequest: number;
  /** Each actor's draw pile, and those in the state, as text. */
  actorPiles: Map<Id, string>;
  statePiles: string;
}

export const baselineOf = (core: Core, side: Id): Baseline => ({
  side,
  at: core.journal.moment,
  lastRequest: core.requests.lastId,
  actorPiles: new Map(
    core.rules.deck &&
      core.roster.list
        .toArray()
        .flatMap(({ id, deck }) => (deck ? [[id, JSON.stringify(deck.draw)]] : [])),
  ),
  statePiles: drawPiles(core),
});

/** What has happened since that its side must not be able to take back, if anything. */
export function barrier(
  core: Core,
  { at, side, actorPiles, statePiles }: Baseline,
): string | undefined {
  const noted = core.barriers.since(at, side);
  if (noted) return noted;
  const drew = [...actorPiles].some(([id, pile]) => {
    const deck = core.roster.find(id)?.deck;
    return deck && JSON.stringify(deck.draw) !== pile;
  });
  if (drew || statePiles !== drawPiles(core)) return 'a card was drawn';
}

/** Whether another side has been asked since. Once its countdown runs, undo would reset it. */
export const waitsForOthers = (core: Core, { side, lastRequest }: Baseline): boolean =>
  [...core.requests.open].some(({ actor, id }) => actor.side !== side && id > lastRequest);

/** Those of the game's own decks. They are plain data, so a draw shows only afterwards. */
export function drawPiles(core: Core): string {
  const { frozen } = core.rules;
  return decksIn(core.stateData(), frozen)
    .map(({ draw }) => (frozen?.has(draw) ? frozen.once(asText, draw) : asText(draw)))
    .join();
}

const asText = (pile: object) => JSON.stringify(pile);

type AnyDeck = Pick<Deck<unknown>, 'draw'>;

function decksIn(root: unknown, frozen: Frozen | undefined): AnyDeck[] {
  const decks = new Set<AnyDeck>();
  const seen = new Set<unknown>();
  const isPart = frozen?.partsOf(root);
  const search = (value: object, depth: number) => {
    if (isObject(value) && isList(value.draw) && isList(value.hand) && isList(value.discard))
      return void decks.add(value as AnyDeck);
    // A map's cells are many, and quicker to look at twice than to remember.
    if ((!isList(value) && !holdsObject(value)) || seen.has(value)) return;
    seen.add(value);
    if (isPart?.(value)) for (const deck of frozen!.once(decksIn, value)) decks.add(deck);
    else if (depth)
      for (const field of Object.values(value)) if (isReference(field)) search(field, depth - 1);
  };
  if (isReference(root)) search(root, SAVE_LIMITS.depth);
  return [...decks];
}

function holdsObject(value: object): boolean {
  for (const key in value) if (isReference(value[key as keyof object])) return true;
  return false;
}
