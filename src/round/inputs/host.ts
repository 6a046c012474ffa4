import { refuse } from '../../model/errors.js';
import type { ActionId, GameTypes } from '../../model/game.js';
import type { HostInput } from '../../model/inputs.js';
import { copyAction, featOf } from '../../rules/actions.js';
import { countFault } from '../../turns/countdown.js';
import type { AllParts } from '../all-parts.js';
import { perform as queuePerformed } from '../core/actions/by-rule.js';
import { checkCards } from '../core/actions/cards.js';
import { ALL_EVENTS } from '../core/event-types.js';
import { tick as countTicks } from '../core/requests/deadlines.js';
import { finishAction } from '../core/step.js';

type Of<T> = Extract<HostInput<GameTypes>, { type: T }>;

/** Brings the battle to where a host's input can land, and gives the function that applies it. */
export function land<I>(
  m: AllParts,
  input: I,
  check: (m: AllParts, input: I) => () => ActionId | void,
): () => ActionId | void {
  // Checked before the present action is finished, so that a bad input does not cut it short,
  // and again afterwards, since that action may have changed the answer.
  let run = check(m, input);
  if (m.frames.present) {
    m.journal.want(ALL_EVENTS);
    finishAction(m);
    run = check(m, input);
  }
  return () => {
    const id = run();
    m.notices?.flush();
    m.guard.noteInput();
    // Waiting feats have to be closed first, which takes steps of the machine.
    if (m.round.ending && !m.frames.inWait) m.round.finishBattle();
    return id;
  };
}

/** Whether a tick has any countdown to run. One that has none leaves even a running feat alone. */
export function tickCounts({ rules, requests }: AllParts, count: unknown = 1): boolean {
  const fault = countFault('The tick count', count, 0);
  if (fault) refuse('malformed', fault);
  return !!(count && rules.deadline && requests.open.size);
}

export function tick(m: AllParts, { count = 1 }: Of<'tick'>) {
  return tickCounts(m, count) ? () => countTicks(m, count) : () => {};
}

export function join({ roster }: AllParts, { actor, late }: Of<'join'>) {
  const entrant = roster.checkEntrant(actor, late);
  return () => roster.join(entrant);
}

export function leave({ roster }: AllParts, input: Of<'leave'>) {
  const actor = roster.get(input.actor);
  return () => roster.leave(actor);
}

export function perform(m: AllParts, { actor, action }: Of<'perform'>) {
  checkCards(m.roster.get(actor), copyAction(action, featOf(m.rules, action, true)));
  return () => queuePerformed(m, actor, action).id;
}
