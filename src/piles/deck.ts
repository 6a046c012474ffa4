import type { RandomFn } from '../random/rng.js';
import { show } from '../random/show.js';
import { shuffle } from '../random/shuffle.js';
import { moveAll, moveItem, moveTop } from './moves.js';

/**
 * Five piles of plain data. In each, index 0 is the bottom and the last index the top.
 * @category Decks
 */
export interface Deck<T> {
  /** Face down, to be drawn. */
  draw: T[];
  /** Ready to play. */
  hand: T[];
  /** Promised to an action that has not finished. */
  reserved: T[];
  /** Spent, until the next reshuffle. */
  discard: T[];
  /** Out of the game. */
  removed: T[];
}

const OWN_RAND = /* @__PURE__ */ Symbol();

/**
 * Gives a deck the chance that it uses when `rand` is left out. No copy of the deck has it.
 * @internal
 */
export function setOwnRand(deck: object, rand: RandomFn): void {
  Object.defineProperty(deck, OWN_RAND, { value: rand, configurable: true });
}

const randOf = (deck: { [OWN_RAND]?: RandomFn; draw: unknown }) => deck[OWN_RAND] ?? Math.random;

/**
 * Makes a deck with every card in its draw pile: shuffled if you pass `rand`, or else in the
 * given order with the last card on top.
 * @example
 * ```ts
 * import { discardHand, drawCards, makeDeck, makeSeededRng } from 'roundkeeper';
 *
 * const rand = makeSeededRng(7);
 * const deck = makeDeck(['jab', 'hook', 'block'], rand);
 * drawCards(deck, 2, rand);
 * discardHand(deck);
 * console.log(drawCards(deck, 2, rand)); // the last card, then one of the reshuffled discards
 * ```
 * @category Decks
 */
export function makeDeck<T>(cards: readonly T[], rand?: RandomFn): Deck<T> {
  const draw = [...cards];
  if (rand) shuffle(draw, rand);
  return { draw, hand: [], reserved: [], discard: [], removed: [] };
}

/**
 * Draws into the hand and returns the cards in the order drawn. It takes what is left of the draw
 * pile before it shuffles the discards in, and draws short when both are empty.
 * Without `rand`, an actor's deck uses its battle's dice, and any other `Math.random`.
 * @example
 * ```ts
 * import { drawCards, makeDeck } from 'roundkeeper';
 *
 * const deck = makeDeck(['jab', 'hook', 'block']);
 * console.log(drawCards(deck, 2), deck.draw); // [ 'block', 'hook' ] [ 'jab' ]
 * ```
 * @category Decks
 */
export function drawCards<T>(deck: Deck<T>, count = 1, rand?: RandomFn): T[] {
  const drawn: T[] = [];
  while (drawn.length + 1 <= count && (deck.draw.length || deck.discard.length)) {
    if (!deck.draw.length) reshuffle(deck, rand);
    drawn.push(...moveTop(deck.draw, deck.hand));
  }
  return drawn;
}

/**
 * Discards a card that is in the hand or reserved. Returns `false` if it is in neither pile.
 * Cards are matched by `===`.
 * @category Decks
 */
export function discardCard<T>(deck: Deck<T>, card: T): boolean {
  return moveItem(deck.hand, deck.discard, card) || moveItem(deck.reserved, deck.discard, card);
}

/**
 * Discards the whole hand and returns it. Reserved cards stay.
 * @category Decks
 */
export function discardHand<T>(deck: Deck<T>): T[] {
  return moveAll(deck.hand, deck.discard);
}

/**
 * Takes a card out of the game from whichever pile holds it. Returns `false` if none does.
 * @category Decks
 */
export function removeCard<T>(deck: Deck<T>, card: T): boolean {
  const piles = [deck.hand, deck.reserved, deck.discard, deck.draw];
  return piles.some((pile) => moveItem(pile, deck.removed, card));
}

/**
 * Shuffles the discards and the draw pile together into a new draw pile.
 * @category Decks
 */
export function reshuffle<T>(deck: Deck<T>, rand: RandomFn = randOf(deck)): void {
  moveAll(deck.discard, deck.draw);
  shuffle(deck.draw, rand);
}

/**
 * Adds a new card to the draw pile: on `'top'`, at the `'bottom'`, at a `'random'` place that
 * leaves the others in order, or with a `'shuffle'` of the draw pile alone.
 * @category Decks
 */
export function addCard<T>(
  deck: Deck<T>,
  card: T,
  where: 'top' | 'bottom' | 'random' | 'shuffle' = 'top',
  rand: RandomFn = randOf(deck),
): void {
  const { draw } = deck;
  if (where === 'top') draw.push(card);
  else if (where === 'bottom') draw.unshift(card);
  else if (where === 'random') draw.splice(Math.floor(rand() * (draw.length + 1)), 0, card);
  else if (where === 'shuffle') {
    draw.push(card);
    shuffle(draw, rand);
  } else {
    throw new RangeError(`A card goes "top", "bottom", "random" or "shuffle", not ${show(where)}.`);
  }
}
