import { copyLoosely } from '../data/deep-copy.js';
import type { ActorInfo, ActorStatus } from '../model/views.js';
import type { Machine } from '../round/machine.js';
import { planOf } from '../round/planning/planning.js';
import { budgetLeft } from '../round/planning/price.js';
import type { Actor } from '../round/records.js';

export function actorStatus(m: Machine, actor: Actor): ActorStatus {
  return {
    id: actor.id,
    side: actor.side,
    ...copyLoosely(m.round.order.describe?.(actor)),
    committed: planOf(actor).committed,
    hasActed: m.round.number > 0 && actor.playedInRound === m.round.number,
    willSkip: actor.skipsNextTurn,
    timedOut: actor.timedOut === true,
    effects: Array.from(actor.effects ?? [], ({ effect }) => copyLoosely(effect)),
  };
}

export const actorInfo = (m: Machine, actor: Actor): ActorInfo => ({
  ...actorStatus(m, actor),
  budget: budgetLeft(m, actor, planOf(actor)),
  deck: copyLoosely(actor.deck),
});
