import type { Card, Id } from '../../model/game.js';
import { makeSeededRng } from '../../random/rng.js';
import { shuffle } from '../../random/shuffle.js';
import type { AllParts } from '../all-parts.js';
import type { Asker } from '../core/records.js';

/** What open choices have to do with cards. */
interface NamedCards {
  /** A feat is about to use these where they lie, and the side may be looking at them. */
  staying: Set<unknown>;
  /** Other sides' choices of any card in hand, each with what its options make of a card. */
  ofHand: Map<Asker, (card: Card) => unknown>;
}

const whole = (card: Card) => card;
const idOf = (card: Card) => card.id;

export const byCardId = ({ id: a }: Card, { id: b }: Card): number =>
  typeof a === typeof b ? Number(a > b) - Number(a < b) : typeof a === 'number' ? -1 : 1;

export function namedCards({ waits, roster }: AllParts, side: Id): NamedCards {
  const named: NamedCards = { staying: new Set(), ofHand: new Map() };
  for (const asker of waits.suspensions().flatMap(({ askers }) => askers)) {
    const { actor, options } = asker;
    if (!actor) continue;
    const hand = actor.side !== side && actor.deck?.hand;
    const form = [whole, idOf].find(
      (each) =>
        hand &&
        hand.length === options.length &&
        hand.every((card) => options.includes(each(card))),
    );
    if (form) {
      named.ofHand.set(asker, form);
      continue;
    }
    for (const option of options) named.staying.add(option);
    // Ids are taken for cards only if all are from one pile, as any number could be one. Decks may
    // share ids, so the chooser's own comes first.
    const pile = [actor, ...roster.list]
      .flatMap(({ deck }) => (deck ? [deck.hand, deck.draw] : []))
      .find((cards) => options.every((option) => cards.some(({ id }) => id === option)));
    for (const card of pile ?? []) if (options.includes(card.id)) named.staying.add(card);
  }
  return named;
}

/** Deals every draw pile anew, and other sides' hands with them. Each pile keeps its size. */
export function dealAnew(m: AllParts, side: Id, seed: number | string, named: NamedCards): void {
  const isUnseen = (card: Card) => !named.staying.has(card);
  for (let actor = m.roster.list.first; actor; actor = actor.next) {
    const { deck } = actor;
    if (!deck) continue;
    const piles = actor.side === side ? [deck.draw] : [deck.draw, deck.hand];
    // Sorted, so that no trace of the true arrangement is left. Each deck has chance of its own, or
    // the size of a hidden actor's would show in the others.
    const cards = piles.flat().filter(isUnseen).sort(byCardId);
    shuffle(cards, makeSeededRng(`${seed} deals ${actor.id}`));
    for (const pile of piles)
      for (let at = 0; at < pile.length; at++) if (isUnseen(pile[at]!)) pile[at] = cards.pop()!;
    m.notices?.watch(actor);
  }
  for (const [asker, form] of named.ofHand)
    m.requests.replaceOptions(asker, asker.actor!.deck!.hand.map(form));
}
