import {
  addCard,
  discardCard,
  discardHand,
  drawCards,
  makeDeck,
  makeSeededRng,
  removeCard,
  reshuffle,
} from 'roundkeeper';
import { expect, test } from 'vitest';

const upTo = (count) => Array.from({ length: count }, (_, i) => i);
const sorted = (cards) => cards.toSorted((a, b) => a - b);

test('a new deck copies its cards, and shuffles them only when given a generator', () => {
  const cards = upTo(20);
  expect(makeDeck(cards)).toEqual({
    draw: cards,
    hand: [],
    reserved: [],
    discard: [],
    removed: [],
  });
  const { draw } = makeDeck(cards, makeSeededRng(1));
  expect(draw).not.toEqual(cards);
  expect([sorted(draw), cards]).toEqual([upTo(20), upTo(20)]);
});

test('a draw takes what is left before the discards are shuffled in', () => {
  const deck = { ...makeDeck([1, 2]), discard: [3, 4, 5] };
  const drawn = drawCards(deck, 3, makeSeededRng(1));
  expect([drawn.slice(0, 2), deck.hand, deck.discard]).toEqual([[2, 1], drawn, []]);
  expect(sorted([drawn[2], ...deck.draw])).toEqual([3, 4, 5]);
});

test.each([
  [5, 2],
  [Infinity, 2],
  [1.9, 1],
  [0, 0],
  [-1, 0],
  [NaN, 0],
])('drawing %s of 2 cards gives %s', (count, got) => {
  expect(drawCards(makeDeck([1, 2]), count)).toHaveLength(got);
});

test('discarding and removing move a card once', () => {
  const deck = { ...makeDeck([1]), hand: [2, 3], reserved: [4, 5] };
  expect([1, 2, 4, 2].map((card) => discardCard(deck, card))).toEqual([false, true, true, false]);
  expect(discardHand(deck)).toEqual([3]);
  expect([1, 2, 2].map((card) => removeCard(deck, card))).toEqual([true, true, false]);
  reshuffle(deck, makeSeededRng(1));
  expect({ ...deck, draw: sorted(deck.draw) }).toEqual({
    draw: [3, 4],
    hand: [],
    reserved: [5],
    discard: [],
    removed: [1, 2],
  });
});

test('a card is added on top, at the bottom or at any random place', () => {
  const added = (...how) => {
    const deck = makeDeck([1, 2]);
    addCard(deck, 9, ...how);
    return deck.draw.join('');
  };
  expect([added(), added('bottom')]).toEqual(['129', '912']);
  expect([0, 0.5, 0.99].map((at) => added('random', () => at))).toEqual(['912', '192', '129']);
  expect(() => added('middle')).toThrow(/not "middle"/);
});

test('a curse shuffled in mid-round shuffles only the undrawn cards', () => {
  const deck = { ...makeDeck(upTo(20)), hand: [30, 31], discard: [40, 41] };
  addCard(deck, 20, 'shuffle', makeSeededRng(1));
  expect(deck.draw).not.toEqual(upTo(21));
  expect([sorted(deck.draw), deck.hand, deck.discard]).toEqual([upTo(21), [30, 31], [40, 41]]);
});
