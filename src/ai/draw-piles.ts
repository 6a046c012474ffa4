import type { Card, Id } from '../model/game.js';
import type { Deck } from '../piles/deck.js';
import { lendDecks, type Core } from '../round/port.js';

// The order of a draw pile is dice that were rolled ahead, so a look ahead must not see it.

/**
 * Calls `onLook` when a rule of a copy draws or looks at a card whose place is left to chance. With
 * a `side`, so are those in other sides' hands.
 */
export function watchDrawPiles(core: Core, side: Id | undefined, onLook: () => void): void {
  const watched = new Map<Deck<Card> | undefined, Deck<Card>>();
  for (const { deck, side: owner } of core.roster.list) {
    if (!deck) continue;
    const piles = side === undefined || owner === side ? [deck.draw] : [deck.draw, deck.hand];
    // The cards of a secret plan go back to the hand before it is dealt.
    const returning = piles.includes(deck.hand) ? deck.reserved.length : 0;
    if (piles.flat().length + returning > 1) watched.set(deck, watch(deck, piles, onLook));
  }
  // Only rules get the stand-ins, as the machine itself reads every pile after each step.
  lendDecks(core, watched);
}

function watch(deck: Deck<Card>, piles: Card[][], onLook: () => void): Deck<Card> {
  const handler: ProxyHandler<Card[]> = {
    get(target, key) {
      if (typeof key === 'string' && /^\d+$/.test(key)) onLook();
      return Reflect.get(target, key) as unknown;
    },
  };
  const watched = new Map<unknown, Card[]>(piles.map((pile) => [pile, new Proxy(pile, handler)]));
  return new Proxy(deck, {
    get(target, key) {
      const value: unknown = Reflect.get(target, key);
      return watched.get(value) ?? value;
    },
  });
}
