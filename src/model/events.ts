import type {
  Action,
  ActionId,
  ActorAction,
  ActorOf,
  BattleRequest,
  Effect,
  GameTypes,
  Given,
  Id,
} from './game.js';

export type DropReason = 'fizzled' | 'cancelled' | 'retracted' | 'left' | 'failed' | 'over';

export type EndReason = 'expired' | 'removed' | 'left';

export type ActorFields<G> = { actor: ActorOf<G> };

export type ActionFields<G extends GameTypes> = ActorFields<G> & {
  id: ActionId;
  action: Action<G>;
  cause?: ActorAction<G> | undefined;
};

/** What each event carries beside `type` and `round`. */
export interface EventFields<G extends GameTypes> {
  roundStart: unknown;
  request: BattleRequest<G>;
  declared: ActionFields<G> & { side: Id };
  committed: ActorFields<G>;
  timeout: ActorFields<G>;
  turnStart: ActorFields<G>;
  actionStart: ActionFields<G>;
  cue: Partial<ActorFields<G>> & { id?: ActionId; cue: Given<G, 'cue'> };
  actionEnd: ActionFields<G>;
  actionDropped: ActionFields<G> & { side: Id; reason: DropReason; message?: string };
  turnEnd: ActorFields<G>;
  turnSkipped: ActorFields<G>;
  turnDelayed: ActorFields<G>;
  turnResumed: ActorFields<G>;
  orderChanged: unknown;
  joined: ActorFields<G> & { side: Id };
  left: ActorFields<G>;
  effectAdded: { effect: Effect<G> };
  effectEnded: { effect: Effect<G>; reason: EndReason };
  roundEnd: unknown;
  battleEnd: { result: Given<G, 'result'> | undefined };
}

export type EventType = keyof EventFields<GameTypes>;

/**
 * Something that happened, as plain data. Every event has `type` and `round`; switch on `type`
 * for [the rest](../../docs/reference.md#events).
 * @typeParam T - Narrows the union to some event types.
 * @category Events
 */
export type BattleEvent<G extends GameTypes = GameTypes, T extends EventType = EventType> = {
  [K in T]: {
    /** What happened. */
    type: K;
    /** The round in progress, or the last one played. */
    round: number;
  } & EventFields<G>[K];
}[T];

/**
 * What a listener gets, by the name that it listens to: every event, `change` and `error`.
 * @category Events
 */
export type ListenerArguments<G extends GameTypes = GameTypes> = {
  [K in EventType]: BattleEvent<G, K>;
} & {
  /** The battle's `revision` has moved. */
  change: {
    /** Its name. */
    type: 'change';
    /** The present round. */
    round: number;
    /** The new revision. */
    revision: number;
  };
  /** What another listener threw. */
  error: unknown;
};
