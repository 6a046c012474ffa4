import {
  aCount,
  anId,
  anything,
  fields,
  listOf,
  oneOf,
  optional,
  type Shape,
} from '../data/shape.js';
import type { AnyEvent } from '../model/any-game.js';
import type { EventType } from '../model/events.js';

/** Checks what views and presenters rely on in an event. */
export function eventShape(action: Shape, cause: Shape): Shape {
  const ofActor = { actor: anId };
  const ofAction = { actor: anId, id: aCount, action, cause };
  const ofEffect = { effect: fields({ id: aCount, on: anId }) };
  const verdict: Shape = (pair, path) => {
    listOf(anything)(pair, path);
    const [side, seen] = pair as unknown[];
    anId(side, `${path}[0]`);
    optional(fields({ type: oneOf(...Object.keys(byType)) }))(seen, `${path}[1]`);
  };
  const byType: Record<EventType, Record<string, Shape>> = {
    roundStart: {},
    request: { side: anId },
    declared: { ...ofAction, side: anId },
    committed: ofActor,
    timeout: ofActor,
    turnStart: ofActor,
    actionStart: ofAction,
    cue: {},
    actionEnd: ofAction,
    actionDropped: { ...ofAction, side: anId },
    turnEnd: ofActor,
    turnSkipped: ofActor,
    turnDelayed: ofActor,
    turnResumed: ofActor,
    orderChanged: {},
    joined: { actor: anId, side: anId },
    left: ofActor,
    effectAdded: ofEffect,
    effectEnded: ofEffect,
    roundEnd: {},
    battleEnd: {},
    stageStart: {},
    stageEnd: {},
    uncommitted: ofActor,
    appeared: { actor: anId, side: anId, to: anId },
    vanished: { actor: anId, to: anId },
    chosen: { actor: anId, side: anId },
    effectChanged: ofEffect,
    actorChanged: { actor: anId, side: anId },
    cardsMoved: { actor: anId, side: anId },
  };
  return fields<AnyEvent>(
    { type: oneOf(...Object.keys(byType)), round: aCount, seenBy: optional(listOf(verdict)) },
    (event, path) => fields(byType[event.type])(event, path),
  );
}
