import type { ActorInfo, ActorStatus } from '../model/views.js';
import { planOf, type Actor, type Core } from '../round/port.js';
import { copyOut } from './copy-out.js';

/** Holds the battle's own effects, so it must be copied before it is handed out. */
export function actorStatus(core: Core, actor: Actor): ActorStatus {
  return {
    id: actor.id,
    side: actor.side,
    ...core.round.order.describe?.(actor),
    ...(!actor.takesTurns && { takesTurns: false }),
    committed: planOf(actor).committed,
    hasActed: core.round.number > 0 && actor.playedInRound === core.round.number,
    turn: core.turns.statusOf(actor),
    willSkip: actor.skipsNextTurn,
    timedOut: actor.timedOut === true,
    effects: Array.from(actor.effects ?? [], ({ effect }) => effect),
  };
}

export const actorInfo = (core: Core, actor: Actor): ActorInfo =>
  copyOut(
    {
      ...actorStatus(core, actor),
      budget: core.planning.budgetLeft(actor),
      deck: actor.deck,
    },
    core.rules.frozen,
  );
