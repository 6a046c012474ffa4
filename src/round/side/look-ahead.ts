import type { Action, Id } from '../../model/game.js';
import { makeSeededRng } from '../../random/rng.js';
import { shuffle } from '../../random/shuffle.js';
import type { AllParts } from '../all-parts.js';
import { reseed } from '../copy/rerun.js';
import { moveCards } from '../core/actions/cards.js';
import { byCardId } from './cards.js';
import { rewritePile, secretPiles, shuffleSecretPiles } from './secret-decks.js';

/**
 * Readies a copy, which has its new dice, for a look at one action. The order of a draw pile is dice
 * that were rolled ahead, so it is lost; and with a `side`, all else that the side cannot know.
 * `onLook` hears of each read of a card in the draw pile of a secret deck.
 */
export function readyToTry(
  m: AllParts,
  seed: number | string,
  side: Id | undefined,
  { actor, action }: { actor: Id; action: Action },
  onLook?: () => void,
): void {
  const watch = onLook && (() => watchSecretPiles(m, onLook));
  if (side === undefined) {
    shuffleDrawPiles(m, seed);
    shuffleSecretPiles(m, seed);
    watch?.();
  } else reseed(m, seed, side, watch);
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

/** Accessors and not a proxy, since a waiting feat may hold the pile already, and a rule may clone it. */
function watchSecretPiles(m: AllParts, onLook: () => void): void {
  const piles = secretPiles(m).filter((pile) => pile.length > 1);
  // A checkpoint would read every card.
  if (piles.length) m.waits.forgoCheckpoints(new Error('A copy made for odds cannot be copied.'));
  // Replacing a frozen pile searches the state.
  let isReady = false;
  for (const pile of piles) {
    rewritePile(m, pile, (own) =>
      own.forEach((card, at) =>
        Object.defineProperty(own, at, {
          get() {
            if (isReady) onLook();
            return card;
          },
          set(other) {
            card = other;
          },
        }),
      ),
    );
  }
  isReady = true;
}
