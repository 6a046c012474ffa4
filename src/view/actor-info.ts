import type { ActorInfo, ActorStatus } from '../model/views.js';
import type { Machine } from '../round/machine.js';
import { planOf } from '../round/planning/planning.js';
import { budgetLeft } from '../round/planning/price.js';
import type { Actor } from '../round/records.js';
import { turnOf } from '../round/turns/progress.js';
import { detached } from './detached.js';

/** Holds the battle's own effects, so it must be detached before it is handed out. */
export function actorStatus(m: Machine, actor: Actor): ActorStatus {
  return {
    id: actor.id,
    side: actor.side,
    ...m.round.order.describe?.(actor),
    ...(!actor.takesTurns && { takesTurns: false }),
    committed: planOf(actor).committed,
    hasActed: m.round.number > 0 && actor.playedInRound === m.round.number,
    turn: turnOf(m, actor),
    willSkip: actor.skipsNextTurn,
    timedOut: actor.timedOut === true,
    effects: Array.from(actor.effects ?? [], ({ effect }) => effect),
  };
}

export const actorInfo = (m: Machine, actor: Actor): ActorInfo =>
  detached({
    ...actorStatus(m, actor),
    budget: budgetLeft(m, actor, planOf(actor)),
    deck: actor.deck,
  });
