import type { Chosen } from './choices.js';
import type { WithEvent, WithTable } from './features.js';
import type {
  Action,
  ActionId,
  ActorAction,
  ActorOf,
  CardMove,
  Effect,
  GameTypes,
  Given,
  Id,
} from './game.js';
import type { BattleRequest } from './requests.js';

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
  chosen: Chosen<G>;
  effectChanged: { effect: Effect<G> };
  actorChanged: ActorFields<G> & { side: Id; takesTurns: boolean };
  cardsMoved: CardMove<G> & { side: Id; count: number };
}

export type EventType = keyof EventFields<GameTypes>;

/** The events that a game's type brings into its union by naming them under `event`. */
export type NamedEventType = 'effectChanged' | 'actorChanged' | 'cardsMoved';

/** The events in a game's union. An exhaustive `switch` meets no event that its game did not ask for. */
export type EventTypeOf<G> =
  | Exclude<EventType, NamedEventType | 'chosen'>
  | WithTable<G, 'choice', 'chosen'>
  | { [Name in NamedEventType]: WithEvent<G, Name, Name> }[NamedEventType];

/**
 * Something that happened, as plain data. Every event has `type` and `round`; switch on `type`
 * for [the rest](../../docs/reference.md#events).
 * @typeParam T - Narrows the union to some event types.
 * @category Events
 */
export type BattleEvent<G extends GameTypes = GameTypes, T extends EventType = EventTypeOf<G>> = {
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
  [K in EventTypeOf<G>]: BattleEvent<G, K>;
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

/** `ListenerArguments` with every event, whether or not the game's type asks for it. */
export type ArgumentsByName<G extends GameTypes> = { [K in EventType]: BattleEvent<G, K> } & Pick<
  ListenerArguments,
  'change' | 'error'
>;
