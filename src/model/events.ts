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
  StageOf,
} from './game.js';
import type { BattleRequest } from './requests.js';

/**
 * Why an action will not finish. The [reference](../../docs/reference.md#events) explains each.
 * @category Events
 */
export type DropReason = 'fizzled' | 'cancelled' | 'retracted' | 'left' | 'failed' | 'over';

/**
 * Why an effect ended: its duration ran out, a rule removed it, or an actor left.
 * @category Effects
 */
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
  declared: ActionFields<G> & { side: Id; secret?: true };
  committed: ActorFields<G>;
  timeout: ActorFields<G>;
  turnStart: ActorFields<G>;
  actionStart: ActionFields<G>;
  cue: Partial<ActorFields<G>> & { id?: ActionId; cue: Given<G, 'cue'>; together?: true };
  actionEnd: ActionFields<G>;
  actionDropped: ActionFields<G> & {
    side: Id;
    reason: DropReason;
    message?: string;
    secret?: true;
    started?: true;
  };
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
  stageStart: { stage: StageOf<G> };
  stageEnd: { stage: StageOf<G> };
  uncommitted: ActorFields<G>;
  appeared: ActorFields<G> & { side: Id; to: Id };
  vanished: ActorFields<G> & { to: Id };
  effectChanged: { effect: Effect<G> };
  actorChanged: ActorFields<G> & { side: Id; takesTurns: boolean };
  cardsMoved: CardMove<G> & { side: Id; count: number };
}

/** The `type` of any event. */
export type EventType = keyof EventFields<GameTypes>;

/** The events that are in every game's union. */
export type CommonEventType = Exclude<
  EventType,
  | 'chosen'
  | 'effectChanged'
  | 'actorChanged'
  | 'cardsMoved'
  | 'uncommitted'
  | 'appeared'
  | 'vanished'
  | 'stageStart'
  | 'stageEnd'
>;

/** Every event, by its type. */
export type Events<G extends GameTypes> = {
  [K in EventType]: {
    /** What happened. */
    type: K;
    /** The round in progress, or the last one played. */
    round: number;
  } & EventFields<G>[K];
};

/**
 * The events that a game's type asks for, so that an exhaustive `switch` meets no others. They stand
 * apart from the common ones because `Events<G>[...]` of them all does not narrow where `G` is generic.
 */
export type AddedEvent<G extends GameTypes> =
  | WithTable<G, 'choice', Events<G>['chosen']>
  | WithEvent<G, 'effectChanged', Events<G>['effectChanged']>
  | WithEvent<G, 'actorChanged', Events<G>['actorChanged']>
  | WithEvent<G, 'cardsMoved', Events<G>['cardsMoved']>
  | WithEvent<G, 'appeared', Events<G>['appeared']>
  | WithEvent<G, 'vanished', Events<G>['vanished']>
  | WithEvent<G, 'uncommitted', Events<G>['uncommitted']>
  | (G extends { stage: string } ? Events<G>['stageStart' | 'stageEnd'] : never);

/**
 * Something that happened, as plain data. Every event has `type` and `round`. Switch on `type`
 * for its other fields, which [the guide to events](../../docs/reference.md#events) explains.
 * @typeParam T - Narrows the union to some event types. Default: all that the game's type has.
 * @category Events
 */
export type BattleEvent<G extends GameTypes = GameTypes, T extends EventType = CommonEventType> =
  Events<G>[T] | (AddedEvent<G> & ([CommonEventType] extends [T] ? unknown : never));

/** Any event, whether or not the game's type asks for it. */
export type KnownEvent<G extends GameTypes> = Events<G>[keyof Events<G>];

/**
 * What a listener gets, by the name that it listens to: every event, `change` and `error`.
 * @category Events
 */
export type ListenerArguments<G extends GameTypes = GameTypes> = {
  [K in CommonEventType | (AddedEvent<G>['type'] & EventType)]: Events<G>[K];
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

/** `ListenerArguments` with every event, whether or not the game's type asks for it, and `event`. */
export type ArgumentsByName<G extends GameTypes> = Events<G> &
  Pick<ListenerArguments, 'change' | 'error'> & { event: BattleEvent<G> };
