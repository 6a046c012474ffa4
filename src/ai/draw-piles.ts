import type { Card, Id } from '../model/game.js';
import type { Deck } from '../piles/deck.js';
import { makeSeededRng } from '../random/rng.js';
import { shuffle } from '../random/shuffle.js';
import type { Machine } from '../round/machine.js';

// The order of a draw pile is dice that were rolled ahead, so a look ahead must not see it.

/** Shuffles every draw pile of a copy. It sorts first, so that no trace of the real order is left. */
export function shuffleDrawPiles(m: Machine, seed: number | string): void {
  if (!m.rules.deck) return;
  const rand = makeSeededRng(`draw piles ${seed}`);
  for (const actor of m.roster.list) {
    if (!actor.deck) continue;
    shuffle(actor.deck.draw.sort(byId), rand);
    m.notices?.watch(actor);
  }
}

const keyOf = ({ id }: Card) => `${typeof id} ${id}`;

const byId = (a: Card, b: Card) => Number(keyOf(a) > keyOf(b)) - Number(keyOf(a) < keyOf(b));

/** Calls `onLook` when a rule of a copy draws or looks at a card whose place is left to chance. */
export function watchDrawPiles(m: Machine, onLook: () => void): void {
  const watched = new Map<Deck<Card> | undefined, Deck<Card>>();
  for (const { deck } of m.roster.list)
    if (deck && deck.draw.length > 1) watched.set(deck, watch(deck, onLook));
  if (!watched.size) return;
  // Only rules get the stand-ins, as the machine itself reads every pile after each step.
  const deckOf = (id: Id) => {
    const deck = m.roster.find(id)?.deck;
    return watched.get(deck) ?? deck;
  };
  for (const ctx of [m.ctx, m.scoreCtx, m.queryCtx]) ctx.deck = deckOf;
}

function watch(deck: Deck<Card>, onLook: () => void): Deck<Card> {
  const pile = deck.draw;
  const watchedPile = new Proxy(pile, {
    get(target, key) {
      if (typeof key === 'string' && /^\d+$/.test(key)) onLook();
      return Reflect.get(target, key) as unknown;
    },
  });
  return new Proxy(deck, {
    get(target, key) {
      const value: unknown = Reflect.get(target, key);
      return value === pile ? watchedPile : value;
    },
  });
}
