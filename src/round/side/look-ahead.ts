import type { Action, Id } from '../../model/game.js';
import { makeSeededRng } from '../../random/rng.js';
import { shuffle } from '../../random/shuffle.js';
import type { AllParts } from '../all-parts.js';
import { reseed } from '../copy/rerun.js';
import { moveCards } from '../core/actions/cards.js';
import { byCardId } from './cards.js';

/**
 * Readies a copy, which has its new dice, for a look at one action. The order of a draw pile is dice
 * that were rolled ahead, so it is lost; and with a `side`, all else that the side cannot know.
 */
export function readyToTry(
  m: AllParts,
  seed: number | string,
  side: Id | undefined,
  { actor, action }: { actor: Id; action: Action },
): void {
  if (side === undefined) shuffleDrawPiles(m, seed);
  else reseed(m, seed, side);
  // An action that is declared already holds its cards.
  const owner = m.roster.get(actor);
  moveCards(owner, action, 'reserved', 'hand');
  m.notices?.watch(owner);
  m.journal.forget();
}

/** It sorts first, so that no trace of the real order is left. */
function shuffleDrawPiles(m: AllParts, seed: number | string): void {
  if (!m.rules.deck) return;
  const rand = makeSeededRng(`draw piles ${seed}`);
  for (const actor of m.roster.list) {
    if (!actor.deck) continue;
    shuffle(actor.deck.draw.sort(byCardId), rand);
    m.notices?.watch(actor);
  }
}
