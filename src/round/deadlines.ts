import { emitActor } from '../model/emit.js';
import type { BattleRecord, Waiter } from '../model/record.js';
import { countDown } from '../turns/countdown.js';
import { runHook } from './hooks.js';
import { commit } from './planning.js';
import { answerOffer } from './prompts.js';
import { clockOf, isPick } from './requests.js';
import { pick } from './turns.js';

/** Runs down the countdown of every open request. */
export function tick(b: BattleRecord, count: number): void {
  for (const waiter of [...b.requests]) {
    // An earlier timeout's hook may have closed it.
    if (!waiter.request) continue;
    const clock = clockOf(b, waiter);
    const expired = countDown(clock, b.rules.deadline!.ticks, count);
    if (!('kind' in clock)) waiter.actor.clock = { elapsed: clock.elapsed, turn: b.lastTurn };
    if (expired) timeOut(b, waiter);
  }
}

function timeOut(b: BattleRecord, waiter: Waiter): void {
  const { actor } = waiter;
  const { onTimeout } = b.rules.deadline!;
  actor.timedOut = true;
  emitActor(b, 'timeout', actor);
  b.barredAt = b.moment;
  // A side that fails to pick gets its first actor, whose own countdown then runs.
  if (isPick(waiter)) return pick(b, waiter, waiter);
  if (onTimeout) runHook(b, 'onTimeout', actor, () => onTimeout(b.ctx));
  if (!waiter.request) return;
  if (waiter.kind === 'offer') answerOffer(b, waiter, null, 'input');
  else commit(b, actor, waiter.kind === 'turn' ? actor : waiter);
}
