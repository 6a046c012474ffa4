import type { Id } from '../../model/game.js';
import { ALL_EVENTS, endsRound } from '../../round/event-types.js';
import type { Machine } from '../../round/machine.js';
import { advance } from '../../round/step.js';
import { dealAnew, namedCards } from './cards.js';
import { askAgain, drawPlans, hasSecretPlanning, refundPlans } from './plans.js';

/**
 * Turns a copy, which has its new dice, into the battle as one side knows it. What is put in the
 * place of a secret must not depend on it, not even on whether there was one.
 */
export function makeAsKnown(m: Machine, side: Id, seed: number | string): void {
  const { rules, journal, queue } = m;
  const ending = journal.events.slice(journal.takenByDriver).filter(endsRound);
  const hasPlans = hasSecretPlanning(m);
  journal.clear();
  journal.wanted = ALL_EVENTS;

  const named = rules.deck && namedCards(m, side);
  if (hasPlans) refundPlans(m, side);
  if (named) dealAnew(m, side, seed, named);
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
  journal.clear();
  journal.events.push(...kept);
}

function forgetAnswers({ waits, requests }: Machine, side: Id): void {
  for (const { askers } of waits.stack) {
    for (const asker of askers) {
      if (!asker.actor || asker.actor.side === side) continue;
      requests.closeFor(asker);
      asker.answer = undefined;
      asker.elapsed = 0;
    }
  }
}

function guess({ calls, rules, ctx, journal }: Machine, side: Id): void {
  calls.attempt('fog.guess', undefined, undefined, () => rules.fog!.guess!(ctx, side), true);
  journal.throwError();
}

/** Whether the next step puts a question again that was taken back. */
function isAboutToAsk({ actions, queue, round, waits, planning, requests }: Machine): boolean {
  if (actions.frame || round.ending) return false;
  if (queue.agenda.size + queue.followUps.size + queue.performed.size) return false;
  const top = waits.stack.at(-1);
  if (top) return top.askers.some(({ actor, answer }) => actor && !answer && !actor.request);
  return planning.isSecret && planning.due.size + planning.parked.size > requests.open.size;
}
