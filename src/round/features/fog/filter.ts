import type { AnyEvent } from '../../../model/any-game.js';
import type { ActorAction, Id } from '../../../model/game.js';
import type { ActorView, BattleView } from '../../../model/views.js';
import { actorActionOf } from '../../core/records.js';
import { activeAsSeen } from './activity.js';
import type { FogHost } from './host.js';
import type { Sight } from './sight.js';
import { seenRequest, type JudgedEvent } from './verdicts.js';

/** A side that has no sight sees no actors. */
export function throughFog(host: FogHost, view: BattleView, sight: Sight | undefined): BattleView {
  const sees = (id: Id | undefined) => !!sight?.known.has(id!);
  return {
    ...view,
    active: sight && seenActive(host, view.active, sight),
    currentAction: sight && seenAction(host, sight),
    actors: view.actors.filter(({ id }) => sees(id)).map((actor) => seenActor(actor, sight!)),
    order: view.order.filter(sees),
    requests: view.requests.flatMap((request) => {
      const isSeen = sight && (request.kind === 'activate' || sees(request.actor));
      return (isSeen && seenRequest(request, sight)) || [];
    }),
  };
}

function seenActive(host: FogHost, active: Id | undefined, sight: Sight): Id | undefined {
  const { order } = host.round;
  const isOwnTurn = order.sides === 'together' && sight.owns(active);
  const mayOpenTogether = order.sides === 'together' || order.repeats || order.beats;
  if (host.rules.fog!.actor && mayOpenTogether && !isOwnTurn) return activeAsSeen(host, sight);
  return sight.knows(active) ? active : undefined;
}

/** A hidden action must not take the place of a seen one that it interrupts, or shares a beat with. */
function seenAction({ frames }: FogHost, sight: Sight): ActorAction | undefined {
  for (const { task } of frames.all()) {
    const seen = task.state === 'started' && sight.actorAction(actorActionOf(task));
    if (seen) return seen;
  }
}

function seenActor(actor: ActorView, sight: Sight): ActorView {
  const seen = { ...actor, effects: actor.effects.flatMap((effect) => sight.effect(effect) ?? []) };
  seen.queued &&= seen.queued.flatMap((queued) => {
    const action = sight.action({ ...queued, actor: actor.id });
    return action ? { id: queued.id, action } : [];
  });
  return seen;
}

/** What the fog found that a side sees of an event. With no verdict, only the round's own events show. */
export function verdictOn({ seenBy, ...event }: JudgedEvent, side: Id): AnyEvent | undefined {
  const verdict = seenBy?.find(([each]) => each === side);
  if (verdict) return verdict[1] ?? event;
  const isOfTheRound = ['roundStart', 'roundEnd', 'stageStart', 'stageEnd', 'battleEnd'].includes(
    event.type,
  );
  return isOfTheRound ? event : undefined;
}
