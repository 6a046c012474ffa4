import type { AnyEvent } from '../../model/any-game.js';
import type { BattleEvent, EventType } from '../../model/events.js';
import type { GameTypes } from '../../model/game.js';

/** Which events are worth building. Every table has one shape, so that a look-up is one load. */
export type Wanted = Record<EventType, boolean>;

export const wanting = (all: boolean, request = all): Wanted => ({
  roundStart: all,
  request,
  declared: all,
  committed: all,
  timeout: all,
  turnStart: all,
  actionStart: all,
  cue: all,
  actionEnd: all,
  actionDropped: all,
  turnEnd: all,
  turnSkipped: all,
  turnDelayed: all,
  turnResumed: all,
  orderChanged: all,
  joined: all,
  left: all,
  effectAdded: all,
  effectEnded: all,
  stageStart: all,
  stageEnd: all,
  uncommitted: all,
  appeared: all,
  vanished: all,
  chosen: all,
  effectChanged: all,
  actorChanged: all,
  cardsMoved: all,
  // Drivers stop at these two.
  roundEnd: true,
  battleEnd: true,
});

export const ALL_EVENTS: Readonly<Wanted> = /* @__PURE__ */ wanting(true);

export const ALL_BUT_REQUESTS: Readonly<Wanted> = /* @__PURE__ */ wanting(true, false);

export const ENDINGS_ONLY: Readonly<Wanted> = /* @__PURE__ */ wanting(false);

export const endsRound = (
  event: AnyEvent,
): event is BattleEvent<GameTypes, 'roundEnd' | 'battleEnd'> =>
  event.type === 'roundEnd' || event.type === 'battleEnd';

/** `wanted[type]`, which is several times as fast by a fixed name for the commonest events. */
export function wants(wanted: Readonly<Wanted>, type: EventType): boolean {
  if (type === 'cue') return wanted.cue;
  if (type === 'actionStart') return wanted.actionStart;
  if (type === 'actionEnd') return wanted.actionEnd;
  if (type === 'turnStart') return wanted.turnStart;
  return type === 'turnEnd' ? wanted.turnEnd : wanted[type];
}
