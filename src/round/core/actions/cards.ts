import { isId, isList, isObject } from '../../../data/checks.js';
import { copyLoosely } from '../../../data/deep-copy.js';
import { refuse, suggest } from '../../../model/errors.js';
import type { Action, Card, Id } from '../../../model/game.js';
import { drawCards, makeDeck, setOwnRand } from '../../../piles/deck.js';
import { moveItem } from '../../../piles/moves.js';
import { show } from '../../../random/show.js';
import type { Rulebook } from '../../../rules/rulebook.js';
import type { Parts } from '../parts.js';
import type { Actor } from '../records.js';
import type { Own } from '../sealed.js';

const cardIds = ({ card }: Action): readonly Id[] =>
  card === undefined ? [] : isList(card) ? card : [card];

export function checkDeck(rules: Rulebook, owner: Id, cards: unknown): void {
  const deck = `The deck of actor ${show(owner)}`;
  if (!rules.deck) refuse('malformed', `${deck} needs deck: { handSize } in the rules.`);
  if (!isList(cards)) refuse('malformed', `${deck} must be an array, but got ${show(cards)}.`);
  const ids = new Set();
  for (const card of cards) {
    if (!isObject(card) || !isId(card.id)) refuse('malformed', `${deck} has a card with no id.`);
    if (ids.has(card.id)) refuse('malformed', `${deck} has two cards with id ${show(card.id)}.`);
    ids.add(card.id);
    if (card.feat !== undefined && !rules.feats.has(card.feat as string)) {
      const hint = suggest(card.feat, [...rules.feats.keys()]);
      refuse('unknownFeat', `${deck} names feat ${show(card.feat)}, which is not defined. ${hint}`);
    }
  }
}

export function dealDeck(m: Parts, actor: Own<Actor, 'deck'>, cards: readonly Card[]): void {
  actor.deck = makeDeck(copyLoosely(cards), m.dice.random.float);
  lendDice(m, actor.deck);
  refill(m, actor);
}

export function lendDice(m: Parts, deck: object): void {
  if (m.corrects('seededDecks')) setOwnRand(deck, () => m.dice.random.float());
}

export function refill(m: Parts, { deck }: Actor): void {
  if (!deck || !m.rules.deck) return;
  const missing = m.rules.deck.handSize - deck.hand.length - deck.reserved.length;
  drawCards(deck, missing, m.dice.random.float);
}

/** Why the actor cannot pay for the action with the cards that it names, if it cannot. */
export function cardFault(actor: Actor, action: Action): string | undefined {
  const used = new Set();
  for (const id of cardIds(action)) {
    const card = actor.deck?.hand.find((held) => held.id === id);
    if (!card) return `Card ${show(id)} is not in the hand of actor ${show(actor.id)}.`;
    if (used.has(id)) return `Card ${show(id)} is named twice.`;
    if (card.feat !== undefined && card.feat !== action.feat) {
      return `Card ${show(id)} is for feat ${show(card.feat)}, not ${show(action.feat)}.`;
    }
    used.add(id);
  }
}

export function checkCards(actor: Actor, action: Action): void {
  if (action.card === undefined) return;
  if (!cardIds(action).every(isId)) refuse('malformed', 'card must be an id or an array of ids.');
  const fault = cardFault(actor, action);
  if (fault) refuse('notInHand', fault);
}

/** Moves an action's cards on. One that a rule has moved elsewhere meanwhile stays there. */
export function moveCards(
  { deck }: Actor,
  action: Action,
  from: 'hand' | 'reserved',
  to: 'hand' | 'reserved' | 'discard',
): void {
  if (!deck) return;
  for (const id of cardIds(action)) {
    const card = deck[from].find((held) => held.id === id);
    if (card) moveItem(deck[from], deck[to], card);
  }
}
