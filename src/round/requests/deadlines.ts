import { countDown, type Countdown } from '../../turns/countdown.js';
import { runHook } from '../effects/hooks.js';
import type { Machine } from '../machine.js';
import type { Actor, Request } from '../records.js';
import { pick } from '../turns/picks.js';
import { answerChoice, firstPicks } from '../waits/choices.js';
import { answerOffer } from './prompts.js';

/** The countdown that a request runs on. An actor has one a turn, whatever it is asked. */
export function clockOf(m: Machine, request: Request): Countdown {
  return ownClock(m, request) ?? offTurnClock(m, request.actor);
}

function ownClock({ turns }: Machine, request: Request): Countdown | undefined {
  if (request.kind === 'pick') return request.slot;
  if (request.kind === 'turn') return request.turn;
  const { actor } = request;
  return actor.planner ?? actor.turns.find((turn) => turn.list !== turns.coming);
}

function offTurnClock({ turns }: Machine, { offTurnClock: clock }: Actor) {
  return clock?.turn === turns.lastSerial ? clock : { elapsed: 0, turn: turns.lastSerial };
}

/** Runs down the countdown of every open request. */
export function tick(m: Machine, count: number): void {
  const { open } = m.requests;
  for (const request of [...open]) {
    // An earlier timeout's hook may have closed it.
    if (!open.has(request)) continue;
    const { actor } = request;
    const clock = ownClock(m, request) ?? (actor.offTurnClock = offTurnClock(m, actor));
    if (countDown(clock, m.rules.deadline!.ticks, count)) timeOut(m, request);
  }
}

function timeOut(m: Machine, request: Request): void {
  const { actor } = request;
  const { onTimeout } = m.rules.deadline!;
  actor.timedOut = true;
  m.journal.emitActor('timeout', actor);
  m.barriers.bar();
  // A side that fails to pick gets its first actor, whose own countdown then runs.
  if (request.kind === 'pick') return pick(m, request.slot, request.slot);
  if (onTimeout) runHook(m, 'onTimeout', actor, () => onTimeout(m.ctx));
  if (!m.requests.open.has(request)) return;
  if (request.kind === 'offer') answerOffer(m, request.prompt, null, 'input');
  else if (request.kind === 'choice') answerChoice(m, request.asker, firstPicks(request.asker));
  else m.planning.commit(actor, request.kind === 'ask' ? request.prompt : actor);
}
