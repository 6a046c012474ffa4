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
  TurnStatus,
  Until,
} from './game.js';
import type { ResourceOf } from './resources.js';
import type { Carried } from './saves.js';

/**
 * An actor's initiative. The highest goes first. Arrays compare from left to right.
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
 * @category Context
 */
export interface FollowUpOptions {
  /** Plays only once no ordinary follow-up is left. */
  last?: boolean;
}

/**
 * What every rule can read. A *query* gets only this: it is a rule that answers a question, such as
 * `canRun` or `cost`. A query may run any number of times, so it must change nothing. Reads about
 * an actor that has left give an empty answer.
 * @category Context
 */
export interface QueryContext<G extends GameTypes = GameTypes> {
  /** Your game's data. Feats and hooks change it in place. */
  readonly state: G['state'];
  /** The actor that the rule runs for. In a feat, that is whoever takes the action. */
  readonly actor: ActorOf<G>;
  /** The id of the action being played, if any. */
  readonly actionId: ActionId | undefined;
  /** The action that queued or offered this one, if any. */
  readonly cause: ActorAction<G> | undefined;
  /** The round's number, from 1. It is 0 before the first round. */
  readonly round: number;
  /**
   * The time units that have passed under `byCharge`. Under other orders it is the round's number.
   */
  readonly time: number;
  /** The stage in progress, if any. */
  readonly stage: StageOf<G> | undefined;
  /** The budget that the action being played took when it was declared; 0 for one that rules queued. */
  readonly paid: number;
  /** Under `byBeats`, the actions that play together in this beat, as they were before `canRun`. */
  readonly beat: readonly ActorAction<G>[];
  /**
   * How far an actor's turn has got in this round, or in this stage if there are stages.
   *
   * - `'open'`: it is taking a turn.
   * - `'coming'`: it is not, but has one to come.
   * - `'done'`: it has had its turn, and has no other to come.
   * - `'none'`: it has no turn, or is not in the battle.
   */
  turnOf(id: ActorOf<G>): TurnStatus;
  /** Whether the actor is in the battle. */
  has(id: ActorOf<G>): boolean;
  /** Whether the actor has a turn to come in this round: one still to start, or a delayed one. */
  isComing(id: ActorOf<G>): boolean;
  /** The ids of everyone in the battle, or of one side, as they stand in the initiative list. */
  actors(side?: Id): ActorOf<G>[];
  /** The actor's side. */
  sideOf(id: ActorOf<G>): Id | undefined;
  /** The actor's action list, without the action being played. */
  queued(id: ActorOf<G>): QueuedAction<G>[];
  /** What is left of the actor's budget; `Infinity` if the rules set none. */
  budget(id: ActorOf<G>): number;
  /** What the actor has left of a resource. */
  resource(id: ActorOf<G>, name: ResourceOf<G>): number;
  /**
   * The actor's deck, effects and resources as plain data, to start it from in
   * [another battle](../../docs/campaigns.md): pass it as `carried` in its {@link ActorSpec}.
   */
  carry(id: ActorOf<G>): Carried<G> | undefined;
  /** Whether an action is queued and has yet to start, so that it can still be cancelled. */
  isPending(id: ActionId): boolean;
  /**
   * The actor's deck itself, not a copy. Feats and hooks may pass it to {@link drawCards} and the
   * like.
   */
  deck(id: ActorOf<G>): Deck<CardOf<G>> | undefined;
  /** The effects that the actor bears, oldest first. */
  effects(id: ActorOf<G>): Effect<G>[];
  /**
   * The value of a stat: `base`, as changed by the `modify` rule of each effect that applies to the
   * actor, lowest `layer` first.
   */
  stat<Name extends NameIn<G, 'stat'>>(
    name: Name,
    actor: ActorOf<G>,
    base: number,
    ...detail: Argument<EntryIn<G, 'stat', Name>>
  ): number;
  /** How {@link stat} gets to its value, for a tooltip: each effect that modifies it, in order. */
  statSteps<Name extends NameIn<G, 'stat'>>(
    name: Name,
    actor: ActorOf<G>,
    base: number,
    ...detail: Argument<EntryIn<G, 'stat', Name>>
  ): {
    /** The effect whose `modify` rule ran. */
    effect: Effect<G>;
    /** The value after it. */
    value: number;
  }[];
}

/**
 * What an order's `score`, `speed`, `start` and `spend` get: all of {@link QueryContext}, and dice.
 * They also run for a forecast, so they must change nothing.
 * @category Context
 */
export interface ScoreContext<G extends GameTypes = GameTypes> extends QueryContext<G> {
  /** The battle's seeded dice. Once they are rolled, earlier inputs cannot be undone. */
  readonly random: Random;
}

/**
 * The `ctx` that feats and hooks get, to read and change the battle. It is valid only while the
 * rule runs. An [edit of the order](../../docs/edits.md), such as {@link delayTurn}, returns
 * `false` if there is no unplayed turn to move.
 * @category Context
 */
export interface Context<G extends GameTypes = GameTypes> extends ScoreContext<G> {
  /**
   * Queues an action to play right after the present one, for `ctx.actor` unless you name another.
   * Several play as they were queued. One queued in a `beforeAction` hook plays before the action
   * that is about to start.
   */
  followUp(action: ActionInput<G>, actor?: ActorOf<G>, options?: FollowUpOptions): ActionId;
  /**
   * `yield* ctx.play(action)` plays an action now, with its hooks, reactions and follow-ups. It
   * gives `'done'`, or the reason why the action was dropped. The feat needs `waits: true`.
   */
  play(action: ActionInput<G>, actor?: ActorOf<G>): Generator<never, 'done' | DropReason, unknown>;
  /**
   * `yield* ctx.choose(actor, prompt, options)` waits for an actor to pick from `options`, which
   * are plain data. It gives the picked items themselves, as they were picked. The feat needs
   * `waits: true`.
   */
  choose<Prompt extends NameIn<G, 'choice'>, Option extends EntryIn<G, 'choice', Prompt>>(
    actor: ActorOf<G>,
    prompt: Prompt,
    options: readonly Option[],
    count?: PickCount,
  ): Generator<never, Option[], unknown>;
  /**
   * Like {@link choose}, for several actors at once and in secret. It gives an array of picked
   * items for each entry of `choices`.
   */
  chooseAll<Prompt extends NameIn<G, 'choice'>, Option extends EntryIn<G, 'choice', Prompt>>(
    prompt: Prompt,
    choices: readonly ({
      /** Who picks. Name each actor once. */
      actor: ActorOf<G>;
      /** What it picks from. */
      options: readonly Option[];
    } & PickCount)[],
  ): Generator<never, Option[][], unknown>;
  /**
   * `yield* ctx.playQueued()` plays the follow-ups, offers and asks that this feat has queued so far,
   * also through triggers, and then carries on. Those queued as `last` still wait for its end. The feat
   * needs `waits: true`.
   */
  playQueued(): Generator<never, void, unknown>;
  /** Runs the `triggers` of the effects that apply to an actor. They may change `data`, which it returns. */
  trigger<Name extends NameIn<G, 'trigger'>>(
    name: Name,
    actor: ActorOf<G>,
    ...data: Argument<EntryIn<G, 'trigger', Name>>
  ): EntryIn<G, 'trigger', Name>;
  /**
   * Queues an action at the end of an actor's action list. If its turn is over, it plays in the
   * next.
   */
  enqueue(action: ActionInput<G>, actor?: ActorOf<G>): ActionId;
  /**
   * Queues an action to play `after` that many rounds, or time units under `byCharge`. It plays
   * ahead of any turn that is due then.
   */
  schedule(
    action: ActionInput<G>,
    options: {
      /** A whole number, 0 or more. */
      after: number;
      /** Default: `ctx.actor`. */
      actor?: ActorOf<G>;
    },
  ): ActionId;
  /**
   * Lets an actor react with one of these actions, or pass. The request opens when a follow-up
   * would play, and {@link Battle.react} answers it.
   */
  offer(actor: ActorOf<G>, actions: readonly ActionInput<G>[]): void;
  /**
   * Lets an actor declare out of turn, on a fresh budget, until it commits. The request opens when
   * a follow-up would play.
   */
  ask(actor: ActorOf<G>): void;
  /** Drops an action. Returns `false` if it has started or is gone. */
  cancelAction(id: ActionId): boolean;
  /**
   * Changes fields of a queued action, but not its `card`. Returns `false` if it has started or is
   * gone.
   */
  amend(id: ActionId, patch: Partial<Action<G>>): boolean;
  /**
   * Sends the presenter a cue. Unlike `yield`, it does not pause the rule, so a hook can use it.
   */
  cue(cue: Given<G, 'cue'>): void;
  /**
   * Adds an actor. One that has left in this round may rejoin:
   *
   * - Before its turn would have come, it still gets one, where its new score or side puts it. If
   *   that place has passed, it takes its old place. Under `byCharge` it keeps its charge.
   * - Before its delayed turn would have resumed, the turn resumes as planned. If it got its
   *   `turnEnd` while the actor was away, a new turn starts in its place.
   * - After its turn, it gets no second one.
   */
  join(actor: ActorSpec<G>, options?: JoinOptions): void;
  /** Removes an actor with its actions and effects. Returns `false` if it was not there. */
  leave(id: ActorOf<G>): boolean;
  /**
   * Changes an actor's side, or whether it gets turns. It keeps its effects, deck and score.
   * Returns `false` if it is not in the battle.
   */
  updateActor(
    id: ActorOf<G>,
    changes: {
      /** Its new side. It neither gains nor loses a turn by this. */
      side?: Id;
      /** Whether it gets turns. */
      takesTurns?: boolean;
    },
  ): boolean;
  /** Sets an actor's initiative, until its `score` is next read. Needs `byInitiative`. */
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
  /**
   * Ends a turn that has begun, by default the active one, after this action and its follow-ups. Its
   * other actions are dropped. A delayed turn ends as it resumes.
   */
  endTurn(id?: ActorOf<G>): boolean;
  /**
   * Adds to the budget of the ask that an actor is answering, or of its open turn, or else of its
   * coming one. A negative amount spends.
   */
  addBudget(id: ActorOf<G>, amount: number): boolean;
  /**
   * Adds to an actor's resource, even past its size. A negative amount spends, down to 0. Returns
   * `false` if the actor is not in the battle.
   */
  addResource(id: ActorOf<G>, name: ResourceOf<G>, amount: number): boolean;
  /**
   * Ends the round after this action and its follow-ups. Open turns end, later turns and stages are
   * left out and their actions cancelled, and the end hooks run. Returns `false` if no round is being
   * played or it is ending already. It throws under `byCharge`.
   */
  endRound(): boolean;
  /** Turns the order of the sides around, from now on. Needs `bySides`. */
  reverseSides(): boolean;
  /** Makes a side open the rounds from the next one on. Needs `bySides`. */
  passLead(side: Id): boolean;
  /**
   * Starts an effect and returns its id. Nothing starts if its bearer has left, or if it has
   * `endsWithSource` and its source has left.
   */
  addEffect(effect: EffectSpec<G>): EffectId;
  /**
   * Changes the data or the duration of an effect, to stack or refresh it. Returns `false` if it
   * had ended.
   */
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
  /** Stops players from undoing anything up to here. Call it when a rule shows something secret. */
  irreversible(): void;
  /** Ends the battle once the present action is done. The first result given stands. */
  endBattle(result?: Given<G, 'result'>): void;
}

/**
 * What the hooks at the start and end of a round, a stage or the battle get. Nobody is acting, so
 * there is no `actor`, and a queued action must name one. A {@link Context} is also a
 * `RoundContext`, so this is the type for a helper that feats and round hooks share.
 * @category Context
 */
export interface RoundContext<G extends GameTypes = GameTypes> extends Omit<
  Context<G>,
  'actor' | 'followUp' | 'enqueue' | 'schedule' | 'play' | 'playQueued' | 'choose' | 'chooseAll'
> {
  /** Queues an action to play right after the hook. Several play as they were queued. */
  followUp(action: ActionInput<G>, actor: ActorOf<G>, options?: FollowUpOptions): ActionId;
  /**
   * Queues an action at the end of an actor's action list. If its turn is over, it plays in the
   * next.
   */
  enqueue(action: ActionInput<G>, actor: ActorOf<G>): ActionId;
  /**
   * Queues an action to play `after` that many rounds, or time units under `byCharge`. It plays
   * ahead of any turn that is due then.
   */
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
