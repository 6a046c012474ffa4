// A secret deck in the state, which rules draw from, peek at and count.
import { drawCards, makeDeck } from 'roundkeeper';
import { note } from './pieces.js';

/** It is made on first use, with twins and with cards of several kinds. */
const deckOf = ({ state, random }) =>
  (state.shoe ??= makeDeck([1, 1, 'ace', { pips: 2 }, { pips: 2 }, { id: 7 }], random.float));

function draw(ctx) {
  const deck = deckOf(ctx);
  deck.discard.push(...deck.hand.splice(0));
  note(ctx, JSON.stringify(drawCards(deck, 2, ctx.random.float)));
}

const peek = (ctx) => note(ctx, JSON.stringify(deckOf(ctx).draw.at(-1)));
const count = (ctx) => note(ctx, deckOf(ctx).draw.length);

export const decks = () => ({
  moves: [draw, draw, peek, count],
  rules: { decks: ({ shoe }) => (shoe ? [shoe] : []) },
});
