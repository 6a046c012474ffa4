import type { Card, CardMove, Pile } from '../../../model/game.js';
import type { Deck } from '../../../piles/deck.js';

const PILES = ['draw', 'hand', 'reserved', 'discard', 'removed'] as const;

export const copyPiles = (deck: Deck<Card>): Deck<Card> => ({
  draw: [...deck.draw],
  hand: [...deck.hand],
  reserved: [...deck.reserved],
  discard: [...deck.discard],
  removed: [...deck.removed],
});

const isSame = (a: Card[], b: Card[]) =>
  a.length === b.length && a.every((card, at) => card === b[at]);

export const hasChanged = (was: Deck<Card>, is: Deck<Card>): boolean =>
  PILES.some((pile) => !isSame(was[pile], is[pile]));

/** Each card's net move, with cards that went the same way in one move. */
export function movesBetween(was: Deck<Card>, is: Deck<Card>): Omit<CardMove, 'actor'>[] {
  const departures = new Map<Card, Pile[]>();
  for (const pile of PILES) {
    for (const card of without(was[pile], is[pile]))
      departures.set(card, [...(departures.get(card) ?? []), pile]);
  }
  const moves: Omit<CardMove, 'actor'>[] = [];
  const add = (card: Card, from: Pile | undefined, to: Pile | undefined) => {
    const move = moves.find((each) => each.from === from && each.to === to);
    if (move) move.cards.push(card);
    else moves.push({ cards: [card], from, to });
  };
  for (const pile of PILES) {
    const arrivals = without(is[pile], was[pile]);
    // The order in which they now lie in the draw pile is a secret.
    if (pile === 'draw')
      arrivals.sort((x, y) => +(`${x.id}` > `${y.id}`) - +(`${x.id}` < `${y.id}`));
    for (const card of arrivals) add(card, departures.get(card)?.shift(), pile);
  }
  for (const [card, piles] of departures) for (const pile of piles) add(card, pile, undefined);
  return moves;
}

/** Counts, since one card object may lie in a pile several times. */
function without(cards: Card[], others: Card[]): Card[] {
  const counts = new Map<Card, number>();
  for (const card of others) counts.set(card, (counts.get(card) ?? 0) + 1);
  return cards.filter((card) => {
    const count = counts.get(card);
    if (count) counts.set(card, count - 1);
    return !count;
  });
}
