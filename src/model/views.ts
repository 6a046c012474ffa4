import type { Deck } from '../piles/deck.js';
import type { Score } from './context.js';
import type {
  Action,
  ActorAction,
  ActorOf,
  CardOf,
  Effect,
  GameTypes,
  Given,
  Id,
  QueuedAction,
  StageOf,
  TurnStatus,
} from './game.js';
import type { BattleRequest } from './requests.js';
import type { ResourceLevels } from './resources.js';

/** What anyone may know of an actor. */
export interface ActorStatus<G extends GameTypes = GameTypes> {
  /** Its id. */
  id: ActorOf<G>;
  /** Its side. */
  side: Id;
  /** Its latest score, under `byInitiative`. */
  initiative?: Score;
  /** Its present charge, under `byCharge`. */
  charge?: number;
  /** Only there for an actor that gets no turns. */
  takesTurns?: false;
  /** Whether it has finished declaring. */
  committed: boolean;
  /** Whether its turn has come in the present round, or between rounds in the last one. */
  hasActed: boolean;
  /** How far its turn has got, as {@link QueryContext.turnOf} gives it. */
  turn: TurnStatus;
  /** Whether its next turn will be skipped. */
  willSkip: boolean;
  /** Whether it has timed out since its last input. */
  timedOut: boolean;
  /** The effects that it bears, oldest first. */
  effects: Effect<G>[];
}

/**
 * A copy of all that the battle knows of an actor, secrets included.
 * @category Battle
 */
export interface ActorInfo<G extends GameTypes = GameTypes> extends ActorStatus<G> {
  /** What is left of its budget; `Infinity` if the rules set none. */
  budget: number;
  /** Its resources, if the rules have any. */
  resources?: ResourceLevels<G>;
  /** Its cards, if it has a deck. */
  deck?: Deck<CardOf<G>>;
}

/**
 * What one side may know of an actor.
 * @category Online play
 */
export interface ActorView<G extends GameTypes = GameTypes> extends ActorStatus<G> {
  /** Its action list. Left out for other sides under `'simultaneous'` planning. */
  queued?: QueuedAction<G>[];
  /** What is left of its budget, if the rules set one. For its own side only. */
  budget?: number;
  /** Its resources, if the rules have any. For its own side only. */
  resources?: ResourceLevels<G>;
  /** Its deck, if it has one. */
  cards?: {
    /** How many are left to draw. */
    draw: number;
    /**
     * How many are in hand or reserved. It is one number, so that it does not give away a secret
     * declaration.
     */
    held: number;
    /** The cards in its hand. For its own side only. */
    hand?: CardOf<G>[];
    /** The cards that pay for its declared actions. For its own side only. */
    reserved?: CardOf<G>[];
    /** Every side sees these cards. */
    discard: CardOf<G>[];
    /** Every side sees these cards. */
    removed: CardOf<G>[];
  };
}

/**
 * A battle as one side may see it: a detached copy, enough to draw it or to join in mid-turn.
 * @category Online play
 */
export interface BattleView<G extends GameTypes = GameTypes> {
  /** Whose view it is. */
  side: Id;
  /** What the `view` rule gives, or else the whole state. */
  state: Given<G, 'view', G['state']>;
  /** The round in progress or last played; 0 before the first. */
  round: number;
  /** The stage in progress, if the rules have stages. */
  stage?: StageOf<G> | undefined;
  /**
   * The time units that have passed under `byCharge`. Under other orders it is the round's number.
   */
  time: number;
  /** `'idle'` between rounds; `'planning'` while actors declare ahead of play. */
  phase: 'idle' | 'planning' | 'playing' | 'over';
  /** Whose turn it is. */
  active?: ActorOf<G> | undefined;
  /** The action between its `actionStart` and its `actionEnd`. */
  currentAction?: ActorAction<G> | undefined;
  /** What `ctx.endBattle` was given. */
  result?: Given<G, 'result'> | undefined;
  /** The actors that the side sees, as they stand in the initiative list. */
  actors: ActorView<G>[];
  /** The turn list: who has yet to start or resume a turn in this round, in order. */
  order: ActorOf<G>[];
  /** Every open request. Another side's offer or choice has empty `options` and no `cause`. */
  requests: BattleRequest<G>[];
}

/**
 * A coming turn, or a scheduled action if it has `action`. {@link Battle.forecast} lists them.
 * @category Battle
 */
export interface ForecastEntry<G extends GameTypes = GameTypes> {
  /** Who acts. */
  actor: ActorOf<G>;
  /** In which round. */
  round: number;
  /** At what `ctx.time`. */
  time: number;
  /** In which stage, if the rules have stages. */
  stage?: StageOf<G>;
  /** The action, if this is a scheduled one. */
  action?: Action<G>;
}
