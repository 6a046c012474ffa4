import type { Id } from '../../model/game.js';
import type { AllParts } from '../all-parts.js';
import { ALL_EVENTS, endsRound } from '../core/event-types.js';
import { advance } from '../core/step.js';
import { dealAnew, namedCards } from './cards.js';
import { askAgain, drawPlans, hasSecretPlanning, refundPlans } from './plans.js';
import { shuffleSecretPiles } from './secret-decks.js';

/**
 * Turns a copy, which has its new dice, into the battle as one side knows it. What is put in the
 * place of a secret must not depend on it, not even on whether there was one. `onDealt` runs once the
 * cards lie anew, before the guess.
 */
export function makeAsKnown(
  m: AllParts,
  side: Id,
  seed: number | string,
  onDealt?: () => void,
): void {
  const { rules, journal, queue } = m;
  const ending = journal.untaken().filter(endsRound);
  const hasPlans = hasSecretPlanning(m);
  m.fog?.beforePlay();
  m.calls.noteChange();
  journal.clear();
  journal.want(ALL_EVENTS);

  const named = rules.deck && namedCards(m, side);
  if (hasPlans) refundPlans(m, side);
  if (named) dealAnew(m, side, seed, named);
  shuffleSecretPiles(m, seed);
  onDealt?.();
  forgetAnswers(m, side);
  const { lastId } = queue;
  if (rules.fog?.guess && m.round.phase !== 'over') guess(m, side);
  if (hasPlans) {
    drawPlans(m, side, lastId);
    askAgain(m, side);
  }
  if (hasPlans || rules.fog?.guess) {
    // None of this is play, so no hook hears of it.
    m.notices?.forget();
    m.guard.noteInput();
    m.fog?.judge(0);
  }
  while (isAboutToAsk(m) && advance(m));

  // Events that wait for a driver tell of the true battle. It only needs to know where to stop.
  const kept = ending.length ? ending : journal.events.filter(endsRound);
  journal.refill(kept, 0);
}

function forgetAnswers({ waits, requests }: AllParts, side: Id): void {
  for (const { askers } of waits.suspensions()) {
    for (const asker of askers)
      if (asker.actor && asker.actor.side !== side) requests.answerChoice(asker, undefined);
  }
}

function guess({ calls, rules, ctx, journal }: AllParts, side: Id): void {
  calls.attempt('roundHook', 'fog.guess', undefined, undefined, () => rules.fog!.guess!(ctx, side));
  journal.throwError();
}

/** Whether the next step puts a question again that was taken back. */
function isAboutToAsk({ frames, queue, round, waits, planning, requests }: AllParts): boolean {
  if (frames.present || round.ending) return false;
  if (queue.agenda.size + queue.followUps.size + queue.performed.size) return false;
  const top = waits.suspensions().at(-1);
  if (top) return top.askers.some(({ actor, answer }) => actor && !answer && !actor.request);
  return planning.isSecret && planning.due.size + planning.parked.size > requests.open.size;
}
