import type { Id } from '../../../model/game.js';
import type { Countdown } from '../../../turns/countdown.js';
import type { Parts } from '../parts.js';
import type { Actor, Request } from '../records.js';
import { firstPicks } from './answers.js';
import { answerOffer } from './prompts.js';
import type { AskedActor } from './requests.js';

/** A countdown, and the ticks at which it is out. */
interface Clock {
  countdown: Countdown;
  limit: number;
}

/** The clock that a request runs on. An actor has one a turn, unless answers have their own. */
function clockOf(m: Parts, request: Request): Clock {
  const { ticks, answer } = m.rules.deadline!;
  const { actor } = request;
  if (answer && request.kind === 'offer') return { countdown: request.prompt, limit: answer };
  if (answer && request.kind === 'choice') return { countdown: request.asker, limit: answer };
  if (request.kind === 'pick') return { countdown: request.slot, limit: ticks };
  if (request.kind === 'turn') return { countdown: request.turn, limit: ticks };
  const own = actor.planner ?? actor.turns.find((turn) => turn.list !== m.turns.coming);
  return { countdown: own ?? offTurnClock(m, actor), limit: ticks };
}

function offTurnClock({ turns }: Parts, { offTurnClock: clock }: Actor) {
  return clock?.turn === turns.lastSerial ? clock : { elapsed: 0, turn: turns.lastSerial };
}

/** With no bank to fall back on it is at least 1, even if the limit was lowered under a running clock. */
const leftOn = ({ rules }: Parts, { countdown, limit }: Clock) =>
  Math.max(rules.deadline!.bank ? 0 : 1, limit - countdown.elapsed);

export const ticksLeft = (m: Parts, request: Request): number => leftOn(m, clockOf(m, request));

export function bankLeft({ rules, round, requests }: Parts, side: Id): number {
  const { ticks = 0, gain = 0 } = rules.deadline?.bank ?? {};
  return Math.max(
    0,
    ticks + gain * Math.max(0, round.number - 1) - (requests.bankUsed?.get(side) ?? 0),
  );
}

/** Runs down the countdown of every open request, and then their sides' banks. */
export function tick(m: Parts, count: number): void {
  const { open } = m.requests;
  const bankrupt = m.rules.deadline!.bank && drawOnBanks(m, count);
  for (const request of [...open]) {
    // An earlier timeout's hook may have closed it.
    if (!open.has(request)) continue;
    const actor: AskedActor = request.actor;
    const clock = clockOf(m, request);
    const { countdown, limit } = clock;
    if ('turn' in countdown) actor.offTurnClock = countdown as Actor['offTurnClock'];
    const isOut = count >= leftOn(m, clock) && (!bankrupt || bankrupt.has(actor.side));
    countdown.elapsed = isOut ? 0 : Math.min(limit, countdown.elapsed + count);
    if (isOut) timeOut(m, request);
  }
}

/** A side pays once for a tick, however many of its countdowns are out. Gives the sides that have run dry. */
function drawOnBanks(m: Parts, count: number): Set<Id> {
  const { requests } = m;
  const overruns = new Map<Id, number>();
  for (const request of requests.open) {
    const { side } = request.actor;
    overruns.set(side, Math.max(overruns.get(side) ?? 0, count - ticksLeft(m, request)));
  }
  const bankrupt = new Set<Id>();
  for (const [side, overrun] of overruns) {
    const left = bankLeft(m, side);
    if (overrun >= left) bankrupt.add(side);
    const drawn = Math.min(overrun, left);
    if (drawn) requests.drawOnBank(side, drawn);
  }
  return bankrupt;
}

function timeOut(m: Parts, request: Request): void {
  const actor: AskedActor = request.actor;
  const { onTimeout } = m.rules.deadline!;
  actor.timedOut = true;
  m.journal.emitActor('timeout', actor);
  m.barriers.bar();
  // A side that fails to pick gets its first actor, whose own countdown then runs.
  if (request.kind === 'pick') return m.turns.pick(request.slot, actor);
  if (onTimeout) m.hooks.run('onTimeout', actor, () => onTimeout(m.ctx));
  if (!m.requests.open.has(request)) return;
  if (request.kind === 'offer') answerOffer(m, request.prompt, null, 'input');
  else if (request.kind === 'choice')
    m.requests.answerChoice(request.asker, firstPicks(request.asker));
  else m.planning.commit(actor, request.kind === 'ask' ? request.prompt : actor, 'final');
}
