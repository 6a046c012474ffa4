import type { AnyEvent } from '../model/any-game.js';
import type { Id } from '../model/game.js';
import type { ActorView, BattleView } from '../model/views.js';
import type { JudgedEvent } from '../round/fog/fog.js';
import type { Sight } from '../round/fog/sight.js';
import { seenRequest } from '../round/fog/verdicts.js';

/** A view without what its side does not see. A side that has no sight sees no actors. */
export function throughFog(view: BattleView, sight: Sight | undefined): BattleView {
  const sees = (id: Id | undefined) => !!sight?.known.has(id!);
  return {
    ...view,
    active: sight?.knows(view.active) ? view.active : undefined,
    currentAction: sight?.actorAction(view.currentAction),
    actors: view.actors.filter(({ id }) => sees(id)).map((actor) => seenActor(actor, sight!)),
    order: view.order.filter(sees),
    requests: view.requests.flatMap((request) => {
      const isSeen = sight && (request.kind === 'activate' || sees(request.actor));
      return (isSeen && seenRequest(request, sight)) || [];
    }),
  };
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
