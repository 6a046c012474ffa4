import type { ActorInfo, ActorStatus } from '../model/views.js';
import { planOf, type Actor, type Core } from '../round/port.js';
import { copyOut } from './copy-out.js';

/** Holds the battle's own effects, so it must be copied before it is handed out. */
export function actorStatus(core: Core, actor: Actor): ActorStatus {
  // Field by field, since spreads in the middle of an object are slow, and a view has many of these.
  const status = { id: actor.id, side: actor.side } as ActorStatus;
  Object.assign(status, core.round.order.describe?.(actor));
  if (!actor.takesTurns) status.takesTurns = false;
  status.committed = planOf(actor).committed;
  status.hasActed = core.round.number > 0 && actor.playedInRound === core.round.number;
  status.turn = core.turns.statusOf(actor);
  status.willSkip = actor.skipsNextTurn;
  status.timedOut = actor.timedOut === true;
  status.effects = actor.effects?.size ? [...actor.effects].map(({ effect }) => effect) : [];
  return status;
}

export const actorInfo = (core: Core, actor: Actor): ActorInfo =>
  copyOut(
    {
      ...actorStatus(core, actor),
      budget: core.planning.budgetLeft(actor),
      ...(core.rules.resources && { resources: core.resourcesOf(actor)! }),
      deck: actor.deck,
    },
    core.rules.frozen,
  );
