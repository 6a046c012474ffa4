import type { Deck } from '../piles/deck.js';
import type { Random } from '../random/random.js';
import type { PickCount } from './choices.js';
import type { DropReason } from './events.js';
import type { EntryIn, NameIn } from './features.js';
import type {
  Action,
  ActionId,
  ActionInput,
  ActorAction,
  ActorOf,
  ActorSpec,
  CardOf,
  Effect,
  EffectId,
  EffectSpec,
  GameTypes,
  Given,
  Id,
  JoinOptions,
  QueuedAction,
  StageOf,
  Until,
} from './game.js';

/**
 * An initiative, highest first. Arrays compare from left to right.
 * @category Order
 */
export type Score = number | readonly number[];

/** A last argument, which may be left out where it may be `undefined`. */
export type Argument<T> = undefined extends T ? [value?: T] : [value: T];

/** The data that suits an effect, whichever member of the union `E` it turns out to be. */
export type DataFor<E> = (E extends unknown ? (data: E['data' & keyof E]) => void : never) extends (
  data: infer Data,
) => void
  ? Data
  : never;

/**
 * How a follow-up queues.
 * @inline
 */
export interface FollowUpOptions {
  /** Plays only once no ordinary follow-up is left. */
  last?: boolean;
}

/**
 * What every rule can read, and all that a query gets. A query may run any number of times, so it
 * must change nothing. Reads about an actor that has left give an empty answer.
 * @category Context
 */
export interface QueryContext<G extends GameTypes = GameTypes> {
  /** Your game's data. Feats and hooks change it in place. */
  readonly state: G['state'];
  /** Whom the rule runs for. */
  readonly actor: ActorOf<G>;
  /** The action being played, if any. */
  readonly actionId: ActionId | undefined;
  /** The action that queued or offered this one, if any. */
  readonly cause: ActorAction<G> | undefined;
  /** From 1; 0 before the first round. */
  readonly round: number;
  /** Time units under `byCharge`; otherwise the round. */
  readonly time: number;
  /** The stage in progress, if any. */
  readonly stage: StageOf<G> | undefined;
  /** What the action being played cost when it was declared; 0 for any other. */
  readonly paid: number;
  /** Under `byBeats`, the actions of the beat in progress, as they were before any `canRun`. */
  readonly beat: readonly ActorAction<G>[];
  /** The first that holds of an actor's turn in this round or stage. */
  turnOf(id: ActorOf<G>): 'open' | 'coming' | 'done' | 'none';
  /** Whether the actor is in the battle. */
  has(id: ActorOf<G>): boolean;
  /** Whether the turn list holds a turn of the actor's: one still to start, or a delayed one. */
  isComing(id: ActorOf<G>): boolean;
  /** Everyone, or one side, in the order of the initiative list. */
  actors(side?: Id): ActorOf<G>[];
  /** The actor's side. */
  sideOf(id: ActorOf<G>): Id | undefined;
  /** The actor's action list, without the action being played. */
  queued(id: ActorOf<G>): QueuedAction<G>[];
  /** What is left of the actor's budget; `Infinity` if the rules set none. */
  budget(id: ActorOf<G>): number;
  /** The actor's live deck, for the deck functions. */
  deck(id: ActorOf<G>): Deck<CardOf<G>> | undefined;
  /** The effects that the actor bears, oldest first. */
  effects(id: ActorOf<G>): Effect<G>[];
  /** Folds `base` through the `modify` rules of the effects that apply: lowest `layer` first. */
  stat<Name extends NameIn<G, 'stat'>>(
    name: Name,
    actor: ActorOf<G>,
    base: number,
    ...detail: Argument<EntryIn<G, 'stat', Name>>
  ): number;
}

/**
 * What an order's `score`, `speed`, `start` and `spend` get: the reads, and dice. They also run
 * for a forecast, so they must change nothing.
 * @category Context
 */
export interface ScoreContext<G extends GameTypes = GameTypes> extends QueryContext<G> {
  /** The battle's seeded dice. Rolling them bars undo. */
  readonly random: Random;
}

/**
 * What feats and hooks get. It is valid only while the rule runs. A turn edit returns `false`
 * when there is no unplayed turn to move.
 * @category Context
 */
export interface Context<G extends GameTypes = GameTypes> extends ScoreContext<G> {
  /** Plays right after the present action, in call order. From `beforeAction`: ahead of it. */
  followUp(action: ActionInput<G>, actor?: ActorOf<G>, options?: FollowUpOptions): ActionId;
  /**
   * Under `yield*`, plays an action now with all that it sets off. Gives `'done'`, or the reason
   * for which it was dropped. Needs `waits: true`.
   */
  play(action: ActionInput<G>, actor?: ActorOf<G>): Generator<never, 'done' | DropReason, unknown>;
  /**
   * Under `yield*`, has an actor pick from `options`, which are plain data. Gives the very items,
   * in the order picked. Needs `waits: true`.
   */
  choose<Prompt extends NameIn<G, 'choice'>, Option extends EntryIn<G, 'choice', Prompt>>(
    actor: ActorOf<G>,
    prompt: Prompt,
    options: readonly Option[],
    count?: PickCount,
  ): Generator<never, Option[], unknown>;
  /** Like `choose`, for several actors at once and in secret. Gives one array for each. */
  chooseAll<Prompt extends NameIn<G, 'choice'>, Option extends EntryIn<G, 'choice', Prompt>>(
    prompt: Prompt,
    choices: readonly ({
      /** Who picks. Name each actor once. */
      actor: ActorOf<G>;
      /** What it picks from. */
      options: readonly Option[];
    } & PickCount)[],
  ): Generator<never, Option[][], unknown>;
  /** Runs the `triggers` of the effects that apply to an actor. They may change `data`, which it returns. */
  trigger<Name extends NameIn<G, 'trigger'>>(
    name: Name,
    actor: ActorOf<G>,
    ...data: Argument<EntryIn<G, 'trigger', Name>>
  ): EntryIn<G, 'trigger', Name>;
  /** Adds to the end of an actor's action list. */
  enqueue(action: ActionInput<G>, actor?: ActorOf<G>): ActionId;
  /** Lands `after` that much `time`, ahead of any turn then due. */
  schedule(
    action: ActionInput<G>,
    options: {
      /** A whole number, 0 or more. */
      after: number;
      /** Default: `ctx.actor`. */
      actor?: ActorOf<G>;
    },
  ): ActionId;
  /** Lets an actor pick one of these actions or pass. It queues like a follow-up. */
  offer(actor: ActorOf<G>, actions: readonly ActionInput<G>[]): void;
  /** Lets an actor declare freely, on a fresh budget, until it commits. Queues like a follow-up. */
  ask(actor: ActorOf<G>): void;
  /** Drops an action. Returns `false` if it has started or is gone. */
  cancelAction(id: ActionId): boolean;
  /** Changes fields of an action, but not its `card`. `false` if it has started or is gone. */
  amend(id: ActionId, patch: Partial<Action<G>>): boolean;
  /** Sends a cue without pausing the rule. */
  cue(cue: Given<G, 'cue'>): void;
  /** Adds an actor. */
  join(actor: ActorSpec<G>, options?: JoinOptions): void;
  /** Removes an actor with its actions and effects. Returns `false` if it was not there. */
  leave(id: ActorOf<G>): boolean;
  /** Changes an actor in place, with its effects, deck and score. `false` if it is not there. */
  updateActor(
    id: ActorOf<G>,
    changes: {
      /** Its new side. It neither gains nor loses a turn by this. */
      side?: Id;
      /** Whether it gets turns. */
      takesTurns?: boolean;
    },
  ): boolean;
  /** Sets a score until the next rescore. Needs `byInitiative`. */
  setInitiative(id: ActorOf<G>, score: Score): boolean;
  /** Reads the `score` or `speed` of one actor, or of all, again. */
  rescore(id?: ActorOf<G>): boolean;
  /** Moves an actor's coming turn to right after the present one. */
  actNext(id: ActorOf<G>): boolean;
  /** Moves a running or coming turn to later in the round. */
  delayTurn(
    id: ActorOf<G>,
    options?: {
      /** Whom to follow. Default: whoever is last. */
      after?: ActorOf<G>;
      /** Or else whom to go just ahead of. */
      before?: ActorOf<G>;
    },
  ): boolean;
  /** Exchanges two actors' places in this round. If one is active, the other goes now. */
  swap(a: ActorOf<G>, b: ActorOf<G>): boolean;
  /** Skips the actor's next turn, in this round or a later one, and drops its actions then. */
  skipTurn(id: ActorOf<G>): boolean;
  /** Gives one more turn, right after the present one. */
  extraTurn(id: ActorOf<G>): boolean;
  /** Ends an open turn, by default the active one, after this action and its follow-ups. Its other actions are dropped. */
  endTurn(id?: ActorOf<G>): boolean;
  /** Adds to the budget of an actor's open turn, or else of its coming one. A negative amount spends. */
  addBudget(id: ActorOf<G>, amount: number): boolean;
  /** Turns the order of the sides around, from now on. Needs `bySides`. */
  reverseSides(): boolean;
  /** Makes a side open the rounds from the next one on. Needs `bySides`. */
  passLead(side: Id): boolean;
  /** Starts an effect, unless its bearer (or, with `endsWithSource`, its source) has left. */
  addEffect(effect: EffectSpec<G>): EffectId;
  /** Refreshes or stacks an effect in place. Returns `false` if it had ended. */
  updateEffect<E extends Effect<G>>(
    effect: E,
    changes: {
      /** Takes the place of its data. Narrow the effect to one `kind` first. */
      data?: DataFor<E>;
      /** Takes the place of its duration, counted from now. */
      until?: Until<G>;
    },
  ): boolean;
  /** Ends an effect. Returns `false` if it had ended. */
  removeEffect(id: EffectId): boolean;
  /** Bars undo of all that came before, as when fog is lifted. */
  irreversible(): void;
  /** Ends the battle once the present action is done. The first result given stands. */
  endBattle(result?: Given<G, 'result'>): void;
}

/**
 * What `roundStart` and `roundEnd` hooks get. Nobody is acting, so there is no `actor`, and a
 * queued action must name one. A {@link Context} is also a `RoundContext`, so this is the type for
 * a helper that feats and round hooks share.
 * @category Context
 */
export interface RoundContext<G extends GameTypes = GameTypes> extends Omit<
  Context<G>,
  'actor' | 'followUp' | 'enqueue' | 'schedule' | 'play' | 'choose' | 'chooseAll'
> {
  /** Plays right after the hook, in call order. */
  followUp(action: ActionInput<G>, actor: ActorOf<G>, options?: FollowUpOptions): ActionId;
  /** Adds to the end of an actor's action list. */
  enqueue(action: ActionInput<G>, actor: ActorOf<G>): ActionId;
  /** Lands `after` that much `time`, ahead of any turn then due. */
  schedule(
    action: ActionInput<G>,
    options: {
      /** A whole number, 0 or more. */
      after: number;
      /** Who takes the action. */
      actor: ActorOf<G>;
    },
  ): ActionId;
}
