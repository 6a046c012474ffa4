import type { Actor } from '../../round/port.js';
import { h, type Child } from '../dom.js';
import type { Screen } from '../screen.js';
import { tree } from '../tree.js';
import { cut } from '../values.js';
import { actorFilter, chip, fold, keyOf, note, paged, section, shows } from '../widgets.js';
import { plain } from '../words.js';

const PILES = ['hand', 'reserved', 'draw', 'discard', 'removed'] as const;
const MOST_NAMED = 20;

/** Every pile of every deck, the draw pile included. */
export function decksPanel(screen: Screen): Child {
  const holders = screen.core.roster.list
    .toArray()
    .filter((actor) => actor.deck && shows(screen, actor));
  const pile = ({ id, deck }: Actor, name: (typeof PILES)[number]) => {
    const cards = deck![name];
    const path = `deck ${keyOf(id)} ${name}`;
    const names = cut(
      cards
        .slice(0, MOST_NAMED)
        .map((card) => plain(card.id))
        .join(', '),
    );
    const line = [
      name,
      chip(cards.length),
      ' ',
      h('span', { class: 'dim' }, names, cards.length > MOST_NAMED && ' …'),
    ];
    return h(
      'li',
      {},
      fold(screen, path, line, () => tree(screen, path, cards)),
    );
  };
  const deck = (actor: Actor) =>
    section(plain(actor.id), plain(actor.side), () =>
      h(
        'ul',
        {},
        PILES.map((name) => pile(actor, name)),
      ),
    );
  return [
    actorFilter(screen),
    holders.length
      ? paged(screen, 'decks', holders, (shown) =>
          h('div', { key: 'decks', class: 'grid' }, shown.map(deck)),
        )
      : note('Nobody has a deck.'),
  ];
}
