import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { ChoiceRequest } from './choices.js';
import type { Context, QueryContext, RoundContext, Score, ScoreContext } from './context.js';
import type { DropReason } from './events.js';
import type { TableOf, WithTable } from './features.js';
import type { Fog } from './fog.js';
import type {
  Action,
  ActionInput,
  CardMove,
  Effect,
  EffectOf,
  Flag,
  GameTypes,
  Given,
} from './game.js';
import type { Order } from './order.js';
import type { CostOf, Resources } from './resources.js';
import type { Renames, SavedBattle } from './saves.js';
import type { Stage } from './stages.js';

/** A result that is ignored. It leaves out promises and generators, which nothing would run. */
export type Ignored =
  void | null | boolean | number | string | (object & { then?: never; throw?: never });

/** The same for a hook. It is spelt out again so that this name shows in the first line of an error. */
export type NotAGeneratorOrPromise =
  void | null | boolean | number | string | (object & { then?: never; throw?: never });

/** The type of an action's `target`. */
export type TargetOf<A> = 'target' extends keyof A ? A['target'] : never;

/**
 * One thing that actors can do. A feat whose action has a `target` also says `targeted: true`.
 * Give a feat in a file of its own the type {@link FeatOf}. One that serves under two names is typed
 * with `satisfies Feat<Game, { target: Unit }>`.
 *
 * A feat, an effect or the `hooks` may be an instance of a class, whose methods keep their `this`.
 * Saves do not hold its fields, so keep all that changes in `ctx.state`.
 * @typeParam A - The action of this feat.
 * @category Rules
 */
export interface Feat<G extends GameTypes = GameTypes, A = Action<G>> {
  /**
   * Plays the action, by changing `ctx.state`. If it is a generator, each `yield` sends a cue to
   * the presenter, and the feat pauses until that has been shown.
   */
  run: (ctx: Context<G>, action: A) => Ignored | Generator<Given<G, 'cue'>, unknown, undefined>;
  /** Whether the action needs a `target`. With `'optional'` it may have one. */
  targeted?: boolean | 'optional';
  /** With `true`, `run` may `yield*` to `ctx.play`, `ctx.choose` and `ctx.chooseAll`. */
  waits?: Flag;
  /** With `true`, it plays even if its actor has left. */
  outlivesActor?: Flag;
  /**
   * How much of the budget it takes. Default: 1. With `resources` it may be an object such as
   * `{ budget: 1, mana: 3 }`, which takes nothing that it leaves out. An object compiles only if
   * your game's type has `resource`.
   */
  cost?: number | CostOf<G> | ((ctx: QueryContext<G>, action: A) => number | CostOf<G>);
  /**
   * Whether the action may be declared. Return `true`, or refuse it with `false` or a reason. It is
   * not checked again when the action plays, nor for reactions and what rules queue: see {@link canRun}.
   */
  canDeclare?: (ctx: QueryContext<G>, action: A) => boolean | string;
  /**
   * Whether the action can still be played when its time comes. Return `true`, or else `false` or a
   * reason: the action then *fizzles*, which drops it and leaves its cost spent. Under `'onTurn'`
   * planning it is also asked when the action is declared.
   */
  canRun?: (ctx: QueryContext<G>, action: A) => boolean | string;
  /** Another target for when `canRun` fails, or `undefined` to let it fizzle. */
  retarget?: (ctx: Context<G>, action: A) => TargetOf<A> | undefined;
  /**
   * The targets, or whole actions, that `legalActions`, menus and bots try. It forbids no other
   * target, unless the rules set {@link Rules.onlyOptions}.
   */
  options?: (ctx: QueryContext<G>) => Iterable<TargetOf<A> | A>;
  /** With `true`, players cannot declare it. Rules can still queue it or offer it. */
  internal?: boolean;
  /**
   * A Standard Schema, as from Zod or Valibot, that checks the whole action when it comes through
   * {@link Battle.apply}. Its output is what gets queued.
   */
  schema?: StandardSchemaV1;
}

/** Any action of the feat `F`. */
type Named<F> = { feat: F };

/** A target is optional if the action says `target?`, or is a union of one with it and one without. */
export type Targeting<A, Whole = A> = A extends { target: unknown }
  ? { targeted: true | ([Whole] extends [{ target: unknown }] ? never : 'optional') }
  : { targeted?: false | ('target' extends keyof A ? 'optional' : never) };

/**
 * The feat that a game has under one name, for a feat written outside {@link defineRules}. Unlike
 * {@link Feat}, it knows its action and whether it must say `targeted: true`.
 * @typeParam F - The feat's name.
 * @example
 * ```ts
 * import { defineRules, type FeatOf } from 'roundkeeper';
 *
 * interface Game {
 *   state: { hp: Record<string, number> };
 *   action: { feat: 'heal'; target: string };
 * }
 *
 * const heal: FeatOf<Game, 'heal'> = {
 *   targeted: true,
 *   run: (ctx, { target }) => (ctx.state.hp[target] = 10),
 * };
 * export const rules = defineRules<Game>({ feats: { heal } });
 * ```
 * @category Rules
 */
export type FeatOf<
  G extends GameTypes,
  F extends G['action']['feat'],
> = string extends G['action']['feat']
  ? Feat<G>
  : Feat<G, Action<G> & Named<F>> & Targeting<G['action'] & Named<F>>;

/** A feat for each name that a game's actions have. */
export type Feats<G extends GameTypes> = string extends G['action']['feat']
  ? Record<string, Feat<G>>
  : { [F in G['action']['feat']]: FeatOf<G, F> };

/**
 * Rules that run at fixed points of every round.
 * @category Rules
 */
export interface Hooks<G extends GameTypes = GameTypes> {
  /** After hands are refilled, before the order is worked out. */
  roundStart?: (ctx: RoundContext<G>) => NotAGeneratorOrPromise;
  /** After the `turnStart` event. */
  turnStart?: (ctx: Context<G>) => NotAGeneratorOrPromise;
  /** After `canRun` has passed, before `actionStart`. */
  beforeAction?: (ctx: Context<G>, action: Action<G>) => NotAGeneratorOrPromise;
  /** After `actionEnd`, before the follow-ups. */
  afterAction?: (ctx: Context<G>, action: Action<G>) => NotAGeneratorOrPromise;
  /** Before the `turnEnd` event, even if the actor has left. */
  turnEnd?: (ctx: Context<G>) => NotAGeneratorOrPromise;
  /** Before the `roundEnd` event. */
  roundEnd?: (ctx: RoundContext<G>) => NotAGeneratorOrPromise;
  /** After the `stageStart` event, before the stage's order is worked out. */
  stageStart?: (ctx: RoundContext<G>) => NotAGeneratorOrPromise;
  /** Before the `stageEnd` event. */
  stageEnd?: (ctx: RoundContext<G>) => NotAGeneratorOrPromise;
  /** Before the first `roundStart`. */
  battleStart?: (ctx: RoundContext<G>) => NotAGeneratorOrPromise;
  /** Last of all, before the `battleEnd` event. It may change the state, but queue nothing. */
  battleEnd?: (ctx: RoundContext<G>) => NotAGeneratorOrPromise;
  /** After an action of `ctx.actor`'s was dropped, unless that was for the battle's end. */
  actionDropped?: (
    ctx: Context<G>,
    action: Action<G>,
    reason: Exclude<DropReason, 'over'>,
  ) => NotAGeneratorOrPromise;
  /** After cards have moved in the deck of `ctx.actor`. */
  cardsMoved?: (ctx: Context<G>, move: CardMove<G>) => NotAGeneratorOrPromise;
}

/**
 * What one kind of effect does. Its hooks run after the rules' own, oldest effect first.
 * @typeParam E - An effect of this kind.
 * @category Effects
 */
export interface EffectRules<G extends GameTypes = GameTypes, E = Effect<G>> {
  /** Whom it applies to. Default: the bearer. */
  scope?: 'bearer' | 'side' | 'all';
  /**
   * What it does at each `ctx.trigger`, by name. `ctx.actor` is the actor that the trigger is for.
   *
   * This key is typed only if your game's type has an object type under `trigger`, and `modify` and
   * `layer` only with one under `stat`. Until then an effect may use them for data of its own.
   */
  triggers?: WithTable<G, 'trigger', Triggers<G, E>, unknown>;
  /** How it changes each `ctx.stat`, by name. These are queries, and give the new value. */
  modify?: WithTable<G, 'stat', Modifiers<G, E>, unknown>;
  /** Lower layers modify a stat first. Default: 0. */
  layer?: WithTable<G, 'stat', number, unknown>;
  /** As a round starts. `ctx.actor` is the bearer. */
  roundStart?: (ctx: Context<G>, effect: E) => NotAGeneratorOrPromise;
  /** As a turn starts, before durations count down. */
  turnStart?: (ctx: Context<G>, effect: E) => NotAGeneratorOrPromise;
  /** Before an action starts. */
  beforeAction?: (ctx: Context<G>, effect: E, action: Action<G>) => NotAGeneratorOrPromise;
  /** After an action has ended. */
  afterAction?: (ctx: Context<G>, effect: E, action: Action<G>) => NotAGeneratorOrPromise;
  /** As a turn ends, before durations count down. */
  turnEnd?: (ctx: Context<G>, effect: E) => NotAGeneratorOrPromise;
  /** As a round ends, before durations count down. `ctx.actor` is the bearer. */
  roundEnd?: (ctx: Context<G>, effect: E) => NotAGeneratorOrPromise;
  /** Once, however the effect ends. `ctx.actor` is the bearer, who may have left. */
  expire?: (ctx: Context<G>, effect: E) => NotAGeneratorOrPromise;
}

/** An effect's `triggers`: a rule for each trigger that it answers. */
export type Triggers<G extends GameTypes, E> = {
  [Name in keyof TableOf<G, 'trigger'>]?: (
    ctx: Context<G>,
    effect: E,
    data: TableOf<G, 'trigger'>[Name],
  ) => NotAGeneratorOrPromise;
};

/** An effect's `modify`: for each stat, a query that gives the new value. */
export type Modifiers<G extends GameTypes, E> = {
  [Name in keyof TableOf<G, 'stat'>]?: (
    ctx: QueryContext<G>,
    effect: E,
    value: number,
    detail: TableOf<G, 'stat'>[Name],
  ) => number;
};

/** The rules for each kind of effect that a game has. */
export type Effects<G extends GameTypes> = {
  [K in EffectOf<G>['kind']]: EffectRules<G, Effect<G> & { kind: K }>;
};

/**
 * All that a game tells the library. Write it with {@link defineRules}.
 * @category Rules
 */
export interface Rules<G extends GameTypes = GameTypes> {
  /** What actors can do, by name. */
  feats: Feats<G>;
  /** The targeted feat meant by an action that has only a target. */
  defaultFeat?: Given<G, 'defaultFeat', G['action']['feat']>;
  /** Who acts when. Default: `bySides()`. */
  order?: Order<G>;
  /**
   * When actors declare their actions. Default: `'free'`.
   *
   * - `'free'`: between rounds, and nobody is asked.
   * - `'ahead'`: in the open as the round starts, the last to play first.
   * - `'simultaneous'`: all at once and in secret, before the order is worked out.
   * - `'onTurn'`: each in its own turn, seeing each action play.
   */
  planning?: 'free' | 'ahead' | 'simultaneous' | 'onTurn';
  /**
   * An actor's action points: the total `cost` that it may declare for a turn. Default: unlimited.
   */
  budget?: number | ((ctx: QueryContext<G>) => number);
  /**
   * The [pools](../../docs/resources.md) that each actor has beside its budget, by name. Name them
   * under `resource` in your game's type too. It is read only from rules that are a plain object.
   */
  resources?: Resources<G>;
  /**
   * Splits each round into stages, such as moving and then firing. They are played as listed, and
   * actors get a turn in each. Default: no stages.
   */
  stages?: readonly Stage<G>[];
  /**
   * The feats that `ctx.actor` may declare. Others are refused as `notAllowed`, and never tried or
   * listed. It binds players and the `ai`, but not offers or what rules queue. It is read only from
   * rules that are a plain object. Default: every feat.
   */
  featsOf?: ((ctx: QueryContext<G>) => Iterable<G['action']['feat']>) | NonNullable<unknown> | null;
  /**
   * With `true`, a feat that has `options` takes only the actions that they give, with no further
   * fields. Others are refused as `notAllowed`. It binds players and the `ai`, but not offers or what
   * rules queue. It is read only from rules that are a plain object.
   */
  onlyOptions?: Flag;
  /** Asked for every action that is declared, before its feat's own `canDeclare`. */
  canDeclare?: (ctx: QueryContext<G>, action: Action<G>) => boolean | string;
  /** Whether an actor may finish declaring: `true`, or else `false` or a reason. Timeouts and the `ai` ignore it. */
  canCommit?: (ctx: QueryContext<G>) => boolean | string;
  /** Commits an actor once its budget is spent. */
  autoCommit?: boolean;
  /**
   * Plays the computer's actors. Return the actions of `ctx.actor`, or `undefined` to leave it to a
   * player. For a reaction it gets `offered`: return one of those, or `[]` to pass. For a `ctx.ask`
   * it gets no second argument, and is called as in a turn under `'onTurn'` planning.
   */
  ai?: (
    ctx: Context<G>,
    offered?: readonly Action<G>[],
  ) => readonly (ActionInput<G> | Action<G>)[] | ActionInput<G> | Action<G> | undefined;
  /**
   * Answers a `ctx.choose` for the computer's actors. Return indices into the request's `options`,
   * or `undefined` to leave it to a player.
   */
  aiChoose?: (ctx: ScoreContext<G>, request: ChoiceRequest<G>) => readonly number[] | undefined;
  /** Rules for fixed points of the round. */
  hooks?: Hooks<G>;
  /** What each kind of effect does. */
  effects?: Effects<G>;
  /**
   * Decides which effect's hook or trigger runs first: the one with the highest score. `moment` is
   * the name of the hook or trigger, and `ctx.actor` is the bearer. Ties and default: oldest first.
   */
  effectOrder?: (ctx: ScoreContext<G>, effect: Effect<G>, moment: string) => Score;
  /** How actors' decks are dealt. */
  deck?: {
    /**
     * How many cards an actor is dealt on joining, and holds after a refill. Cards that are
     * reserved for declared actions count.
     */
    handSize: number;
    /** When hands are filled up again. Default: `'roundStart'`. */
    refill?: 'roundStart' | 'never';
    /** Sends a `cardsMoved` event whenever cards change piles. */
    events?: boolean;
  };
  /**
   * Lists the decks in the state whose order is secret. Previews, odds and a side's fork shuffle
   * their draw piles. It is read only from rules that are a plain object.
   *
   * Return the state's own decks, not copies. Cards may be any plain data, and need no ids. A frozen
   * deck is replaced in the copy, with the frozen objects that hold it. In a side's fork, `fog.guess`
   * runs after the shuffle, so it may put a known card back on top.
   */
  // Any value compiles, as for `frozen`.
  decks?:
    | ((state: G['state']) => readonly {
        /** The pile that is shuffled. */
        readonly draw: readonly unknown[];
      }[])
    | NonNullable<unknown>
    | null;
  /** How long a request may stay open, in ticks. The host passes time with {@link Battle.tick}. */
  deadline?: {
    /** Ticks that an actor has in a turn. With a `bank` it may be 0. */
    ticks: number;
    /** A fresh countdown for each offer or choice. Without it, they use up the actor's `ticks`. */
    answer?: number;
    /** A reserve for each side, which runs once a countdown is out. */
    bank?: {
      /** What it starts with. */
      ticks: number;
      /** What each round after the first adds. Default: 0. */
      gain?: number;
    };
    /** Runs for the actor that timed out, before it is committed. */
    onTimeout?: (ctx: Context<G>) => NotAGeneratorOrPromise;
  };
  /** The guard against endless loops. */
  limits?: {
    /**
     * How often rules may add work, such as a follow-up or an extra turn, while the round gets no
     * nearer its end. Past that the driver throws {@link LimitError}. Default: 100,000.
     *
     * Several additions in one go count as one, and each wait of a feat counts. It is also the most
     * cues that one action may yield, and the most times that stages may be played `again` in a round.
     *
     * A loop that would fill the memory or take minutes is stopped sooner. That is when, since the
     * round last got nearer its end:
     *
     * - a chain of more than 20 actions, each queued by the one before, has added about 500,000
     *   actions, turns or effects, or has run about 4,000,000 hooks; or
     * - a chain of more than 2 has left 500,000 actions waiting in action lists or scheduled.
     *
     * A higher limit raises the 500,000 and the 4,000,000 in proportion.
     */
    steps?: number;
  };
  /**
   * Gives the part of the state that one side may see, for {@link Battle.view}. The third argument
   * is a read-only context. Default: the whole state.
   */
  view?: (
    state: G['state'],
    side: string | number,
    // As a rest parameter it is never `undefined` to the rule, and a game's own call may leave it out.
    ...ctx: Omit<QueryContext<G>, 'actor'>[]
  ) => Given<G, 'view', G['state']>;
  /** What sides see of each other's actors. Default: all of them. */
  fog?: Fog<G>;
  /**
   * The keys of the state whose values are replaced and never changed, such as a map. The battle
   * freezes them deeply when it starts and when it loads. With this set, even to `[]`, forks, undo and
   * views share all deeply frozen plain data. It is read only from rules that are a plain object.
   *
   * - A value that is not plain data gets a {@link SaveError}. A key that the state lacks is ignored.
   * - Data that is frozen only on the outside is copied.
   * - A frozen object is still the very same target after a fork, a load, an undo or a replay.
   * - Saves, recordings and checksums hold all of the data, as they do without this setting.
   * - With a `codec`, the keys are those of the state that `load` builds, which is frozen each time.
   *   The data is shared only if `save` and `load` pass it on as it is. `load` must not change it.
   */
  // Any value compiles, since rules that are an instance of a class may have such a field of their own.
  frozen?: readonly (keyof G['state'] & string)[] | NonNullable<unknown> | null;
  /**
   * Converts a state that is not plain JSON data, for saves, forks, checksums and undo.
   *
   * A target, a card or an effect's data may still be a plain object of the state. The library notes
   * its path, such as `units[2]`, and takes what `load` puts there.
   *
   * The example saves classes, `Map`s and cycles with [devalue](https://github.com/sveltejs/devalue).
   * It runs no constructor, so the class cannot have `#private` fields. The saved state is one string,
   * so two states whose keys were added in a different order get different checksums.
   * @example
   * ```ts
   * import { parse, stringify } from 'devalue';
   * import { Battle, defineRules } from 'roundkeeper';
   *
   * class Unit {
   *   hp = 10;
   *   guard?: Unit;
   * }
   *
   * const rules = defineRules<{ state: Map<string, Unit>; action: { feat: 'wait' } }>({
   *   feats: { wait: { run() {} } },
   *   codec: {
   *     save: (state) => stringify(state, { Unit: (value) => value instanceof Unit && { ...value } }),
   *     // In a cycle the fields are not all there yet, so adopt their object instead of copying it.
   *     load: (data) =>
   *       parse(data as string, { Unit: (fields) => Object.setPrototypeOf(fields, Unit.prototype) }),
   *   },
   * });
   *
   * const [ann, bo] = [new Unit(), new Unit()];
   * ann.guard = bo;
   * bo.guard = ann;
   * const battle = new Battle(rules, { state: new Map([['ann', ann]]), actors: ['ann'] });
   * const copy = Battle.load(rules, JSON.stringify(battle.save())).state.get('ann');
   * console.log(copy instanceof Unit, copy?.guard?.guard === copy); // true true
   * ```
   */
  codec?: {
    /** Gives plain data. */
    save(state: G['state']): unknown;
    /** Builds a new state from that data. */
    load(data: unknown): G['state'];
  };
  /** The version of your own save data. Default: 0. */
  version?: number;
  /**
   * What has been renamed or removed, by the `version` that did it, so that older saves still open. See
   * [Shipping a patch](../../docs/patches.md). It is read only from rules that are a plain object.
   */
  renamed?: Record<number, Renames> | NonNullable<unknown> | null;
  /**
   * Brings a save of an older `version` up to date. It gets a copy, to which `renamed` has been
   * applied, and returns the save. Rules that have an entry in `renamed` need no `migrate`.
   */
  migrate?: (saved: SavedBattle, from: number) => SavedBattle;
}
