import { isId, isList, need, needCount, needKeys } from './data/checks.js';
import { INTERNALS, setInternals } from './data/internals.js';
import { History } from './history/history.js';
import { load } from './history/load.js';
import { readRecording } from './history/read-recording.js';
import { checksum, fork, save } from './history/save.js';
import { openStart } from './history/timeline.js';
import type { AnyEvent } from './model/any-game.js';
import type { QueryContext } from './model/context.js';
import type { ArgumentsByName, BattleEvent, KnownEvent } from './model/events.js';
import type { Seen, SeenView, SideInFog } from './model/fog.js';
import type {
  Action,
  ActionId,
  ActionInput,
  ActorAction,
  ActorOf,
  ActorSpec,
  GameTypes,
  Given,
  Id,
  JoinOptions,
  QueuedAction,
  StageOf,
} from './model/game.js';
import type { BattleRequest } from './model/requests.js';
import type { ApplyOptions, ApplyResult, Input, PlayerInput } from './model/inputs.js';
import type { Rules } from './model/rules.js';
import type { HistoryOptions, Mark, Recording, SavedBattle } from './model/saves.js';
import type { ActorInfo, BattleView, ForecastEntry } from './model/views.js';
import { seedGenerator } from './random/rng.js';
import { queuedBy } from './round/actions/queue.js';
import { handOut } from './round/hand-out.js';
import { Machine } from './round/machine.js';
import { describeRequest } from './round/requests/describe.js';
import { compileRules } from './rules/compile.js';
import { playback, runRound, step } from './session/drivers.js';
import { playRound, type PlayOptions } from './session/play-round.js';
import { send, sendDeclaration, sendUntrusted } from './session/send.js';
import { Session } from './session/session.js';
import { actorInfo } from './view/actor-info.js';
import { forecast } from './view/forecast.js';
import { legalActions } from './view/legal-actions.js';
import { legalInputs } from './view/legal-inputs.js';
import { activeOf, currentActionOf, phaseOf } from './view/status.js';
import { view, viewEvent } from './view/view.js';

/**
 * What a new battle starts from.
 * @category Battle
 */
export interface BattleOptions<G extends GameTypes = GameTypes> {
  /** Your game's data. The battle owns it from here on. */
  state: G['state'];
  /** Who takes part, in order of joining. */
  actors: readonly ActorSpec<G>[];
  /** Decides every roll and shuffle. Default: a random one. */
  seed?: number | string;
  /** Keeps every input, for `recording()`, `seek()` and `rewind()`. */
  record?: boolean;
  /** Allows `undo()` and `redo()` of player inputs. */
  undo?: boolean;
}

/**
 * One battle under a game's rules. Send it inputs, and call a driver to play a round.
 * A refused input throws {@link RefusedError} and changes nothing.
 * @example
 * ```ts
 * import { Battle, defineRules } from 'roundkeeper';
 *
 * const rules = defineRules<{ state: { noise: number }; action: { feat: 'shout' } }>({
 *   feats: { shout: { run: (ctx) => ctx.state.noise++ } },
 * });
 * const battle = new Battle(rules, { state: { noise: 0 }, actors: ['ogre'] });
 * battle.declare('ogre', { feat: 'shout' });
 * await battle.playRound({ present: (event) => console.log(event.type) });
 * ```
 * @category Battle
 */
export class Battle<G extends GameTypes = GameTypes> {
  /** @internal */
  declare readonly [INTERNALS]: { readonly session: Session; readonly history: History };

  /** Sets the battle up. No round starts until a driver is called. */
  constructor(rules: Rules<G>, options: BattleOptions<NoInfer<G>>);
  /** @internal */
  constructor(session: Session, options: HistoryOptions);
  constructor(from: Rules<G> | Session, options: BattleOptions<G> | HistoryOptions) {
    const session = from instanceof Session ? from : start(from, options as BattleOptions<G>);
    setInternals(this, { session, history: new History(session, options) });
  }

  /**
   * Vue leaves an object with a tag of its own unwrapped. Otherwise `state` would give proxies, and
   * a target picked from it would not be the state's own object.
   * @internal
   */
  get [Symbol.toStringTag](): string {
    return 'Battle';
  }

  /** Opens a save, given as data or as JSON text. A bad one throws {@link SaveError}. */
  static load<G extends GameTypes>(
    rules: Rules<G>,
    saved: unknown,
    options: HistoryOptions = {},
  ): Battle<G> {
    needKeys('The options', options, ['record', 'undo']);
    const { machine, rewound } = load(compileRules(rules), saved);
    const battle = new Battle<G>(new Session(machine), options);
    battle[INTERNALS].history.rewound = rewound;
    return battle;
  }

  /**
   * A battle that plays a recording, given as data or as JSON text, through any driver.
   * Where it differs from the recording, the driver throws {@link ReplayError}. Past its end the
   * battle plays on, and goes on recording.
   */
  static replay<G extends GameTypes>(
    rules: Rules<G>,
    recording: unknown,
    options: Pick<HistoryOptions, 'undo'> = {},
  ): Battle<G> {
    needKeys('The options', options, ['undo']);
    const rulebook = compileRules(rules);
    const replay = readRecording(rulebook, recording);
    const kept = { ...options, replay };
    return new Battle<G>(new Session(openStart(rulebook, replay.start)), kept);
  }

  /** Your game's data. Read it here, and change it only in rules. */
  get state(): G['state'] {
    return this[INTERNALS].session.machine.state;
  }

  /** The round in progress or last played; 0 before the first. */
  get round(): number {
    return this[INTERNALS].session.machine.round.number;
  }

  /** `'idle'` between rounds; `'planning'` while actors declare ahead of play. */
  get phase(): 'idle' | 'planning' | 'playing' | 'over' {
    return phaseOf(this[INTERNALS].session.machine);
  }

  /** The stage in progress, if the rules have stages. */
  get stage(): StageOf<G> | undefined {
    return this[INTERNALS].session.machine.round.stage.name as StageOf<G> | undefined;
  }

  /** Whose turn it is. */
  get active(): ActorOf<G> | undefined {
    return activeOf(this[INTERNALS].session.machine) as ActorOf<G> | undefined;
  }

  /** The action between its `actionStart` and its `actionEnd`. */
  get currentAction(): ActorAction<G> | undefined {
    return currentActionOf(this[INTERNALS].session.machine) as ActorAction<G> | undefined;
  }

  /** What `ctx.endBattle` was given. */
  get result(): Given<G, 'result'> | undefined {
    return this[INTERNALS].session.machine.round.result as Given<G, 'result'> | undefined;
  }

  /** Rises whenever anything may have changed. */
  get revision(): number {
    return this[INTERNALS].session.revision;
  }

  /** Whether a replay has more of its recording to play. Until it has none, inputs are refused. */
  get replaying(): boolean {
    return this[INTERNALS].session.replaying;
  }

  /**
   * Set if the save was made in a waiting feat that goes another way under these rules. The battle
   * then opened at the start of that action, without the inputs that had been sent since.
   */
  get rewound():
    | {
        /** The action that starts afresh. */
        action: ActorAction<G>;
        /** What was dropped. */
        inputs: Input<G>[];
      }
    | undefined {
    return this[INTERNALS].history.rewound as never;
  }

  /** The choices that the battle is waiting for, oldest first. */
  get requests(): BattleRequest<G>[] {
    const m = this[INTERNALS].session.machine;
    return m.requests.open.list().map((request) => describeRequest(m, request) as BattleRequest<G>);
  }

  /** Everyone in the battle, or one side, in the order of the initiative list. */
  actors(side?: Id): ActorOf<G>[] {
    return this[INTERNALS].session.machine.roster.ids(side) as ActorOf<G>[];
  }

  /** A copy of what the battle knows of an actor. One that is not in it is refused. */
  actorInfo(id: ActorOf<G>): ActorInfo<G> {
    const { machine } = this[INTERNALS].session;
    return actorInfo(machine, machine.roster.get(id)) as never;
  }

  /** An actor's action list; empty if it has left. */
  queued(id: ActorOf<G>): QueuedAction<G>[] {
    const actor = this[INTERNALS].session.machine.roster.find(id);
    if (!actor) return [];
    return queuedBy(actor).map((each) => ({ ...each, action: handOut(each.action) }));
  }

  /** The actions, out of its feats' `options`, that `declare` would take from an actor now. */
  legalActions(id: ActorOf<G>): (Action<G> & ActionInput<G>)[] {
    return legalActions(this[INTERNALS].session.machine, id) as (Action<G> & ActionInput<G>)[];
  }

  /**
   * The inputs that answer the open requests of one side, or of all, oldest request first. `apply`
   * takes each, but copies it: use `declare` for a target that must be the state's own object. A
   * choice's answers are unordered sets, at most 1,000. `retract` is listed only for a plan that can
   * neither grow nor be committed.
   */
  legalInputs(side?: Id): PlayerInput<G>[] {
    const { machine, replaying } = this[INTERNALS].session;
    return replaying ? [] : (legalInputs(machine, side) as PlayerInput<G>[]);
  }

  /**
   * Calls `read` with the context that the rules' queries get, so that a display can use the rules'
   * own formulas. `actor` becomes `ctx.actor`. It sees through fog, and must change nothing.
   */
  query<T>(actor: ActorOf<G> | undefined, read: (ctx: QueryContext<G>) => T): T {
    need(typeof read === 'function', 'read', 'a function', read);
    const { calls, roster, queryCtx } = this[INTERNALS].session.machine;
    const subject = actor === undefined ? undefined : roster.get(actor);
    return calls.call('query', subject, undefined, () => read(queryCtx as never));
  }

  /**
   * The next `count` turns and scheduled actions, from the active turn on, if nothing changes the
   * order. It stops short where the order depends on dice or declarations still to come.
   */
  forecast(count: number): ForecastEntry<G>[] {
    return forecast(this[INTERNALS].session.machine, needCount('count', count, 0)) as never;
  }

  /** What one side may see of the battle, in a game that names `'appeared'` under `event`. */
  view(side: SideInFog<G>): SeenView<G>;
  /** What one side may see of the battle. */
  view(side: Id): BattleView<G>;
  view(side: Id): unknown {
    return view(this[INTERNALS].session.machine, side);
  }

  /** An event as one side may see it, if at all, in a game that names `'appeared'` under `event`. */
  viewEvent<E>(event: E & NoInfer<KnownEvent<G>>, side: SideInFog<G>): Seen<G, E> | undefined;
  /** A copy of an event as one side may see it, or `undefined` if it is secret from that side. */
  viewEvent<E>(event: E & NoInfer<KnownEvent<G>>, side: Id): E | undefined;
  /** The same for any event of the game's. */
  viewEvent(event: BattleEvent<G>, side: Id): BattleEvent<G> | undefined;
  viewEvent(event: unknown, side: Id): unknown {
    return viewEvent(this[INTERNALS].session.machine, event as AnyEvent, side);
  }

  /**
   * Takes any value as an {@link Input}, and answers instead of throwing. With `side`, it takes
   * only player inputs for that side's actors.
   * @example
   * ```ts
   * import { Battle, defineRules } from 'roundkeeper';
   *
   * const rules = defineRules({ feats: { wait: { run() {} } } });
   * const battle = new Battle(rules, { state: {}, actors: ['east', 'west'] });
   * const result = battle.apply({ type: 'commit', actor: 'west' }, { side: 'east' });
   * if (!result.ok) console.log(result.code); // forbidden
   * ```
   */
  apply(input: unknown, options: ApplyOptions = {}): ApplyResult {
    needKeys('The options', options, ['side']);
    return sendUntrusted(this[INTERNALS].session, input, options);
  }

  /** Adds an action to an actor's list, and returns its id. */
  declare(actor: ActorOf<G>, action: ActionInput<G>): ActionId {
    return sendDeclaration(this[INTERNALS].session, actor, action);
  }

  /** Takes back a declared action, by default the last, with its cost and its cards. */
  retract(actor: ActorOf<G>, id?: ActionId): void {
    send(this[INTERNALS].session, { type: 'retract', actor, id });
  }

  /** Says that an actor has finished declaring. */
  commit(actor: ActorOf<G>): void {
    send(this[INTERNALS].session, { type: 'commit', actor });
  }

  /** Under `'simultaneous'` planning, takes a commit back while others have yet to commit. */
  uncommit(actor: ActorOf<G>): void {
    send(this[INTERNALS].session, { type: 'uncommit', actor });
  }

  /** Answers an offer with an index into its request's `options`, or with `null` to pass. */
  react(actor: ActorOf<G>, index: number | null): void {
    send(this[INTERNALS].session, { type: 'react', actor, index });
  }

  /** Answers a choice with distinct indices into its request's `options`. */
  choose(actor: ActorOf<G>, indices: readonly number[]): void {
    send(this[INTERNALS].session, { type: 'choose', actor, indices });
  }

  /** Picks which of a side's actors goes now. */
  activate(actor: ActorOf<G>): void {
    send(this[INTERNALS].session, { type: 'activate', actor });
  }

  /** Runs down the countdowns of the open requests. With none open it does nothing. */
  tick(count = 1): void {
    send(this[INTERNALS].session, { type: 'tick', count });
  }

  /** Adds an actor, between actions. */
  join(actor: ActorSpec<G>, options?: JoinOptions): void {
    send(this[INTERNALS].session, { type: 'join', actor, late: options?.late });
  }

  /** Removes an actor, between actions. */
  leave(id: ActorOf<G>): void {
    send(this[INTERNALS].session, { type: 'leave', actor: id });
  }

  /** Plays an action out of turn and at no cost: next, or first in the coming round. */
  perform(actor: ActorOf<G>, action: ActionInput<G>): ActionId {
    return send(this[INTERNALS].session, { type: 'perform', actor, action })!;
  }

  /** Plays the round, or what is left of it, at once. It stops early if it needs input. */
  runRound(): 'waiting' | 'roundEnd' | 'battleEnd' {
    return runRound(this[INTERNALS].session);
  }

  /**
   * Plays up to the next event and returns it, or `undefined` if input is needed or the battle is
   * over. The call after `roundEnd` starts the next round.
   */
  step(): BattleEvent<G> | undefined {
    return step(this[INTERNALS].session) as BattleEvent<G> | undefined;
  }

  /** Plays the round in step with a presenter, and waits for input where it needs any. */
  playRound(options: PlayOptions<G> = {}): Promise<'roundEnd' | 'battleEnd'> {
    return playRound(this[INTERNALS].session, options as never);
  }

  /** The round as a `for await` loop, which it waits for. `break` pauses it. */
  playback(options?: Pick<PlayOptions, 'signal'>): AsyncIterableIterator<BattleEvent<G>> {
    return playback(this[INTERNALS].session, options?.signal) as AsyncIterableIterator<
      BattleEvent<G>
    >;
  }

  /** Makes the running async driver stop waiting, until the next request or the round's end. */
  fastForward(): void {
    this[INTERNALS].session.driver?.fastForward();
  }

  /**
   * The whole battle as plain JSON data. A generator feat in mid-run is finished first, unless a
   * feat waits.
   */
  save(): SavedBattle {
    return this[INTERNALS].session.readSettled(save);
  }

  /**
   * An independent copy, without listeners, recording or undo. A generator feat in mid-run is
   * finished first, unless a feat waits.
   */
  fork(
    options: {
      /** New dice, which hide the coming ones from whoever plays the copy. */
      seed?: number | string;
      /**
       * Makes it the battle as this side knows it: unseen cards are dealt anew, others' secret
       * declarations and answers are taken back, and `fog.guess` has run. `seed` then defaults to a
       * random one. Such a copy is for a bot. Never send it to a player.
       */
      side?: Id;
    } = {},
  ): Battle<G> {
    needKeys('The options', options, ['seed', 'side']);
    const { side, seed = side === undefined ? undefined : Math.random() } = options;
    need(side === undefined || isId(side), 'side', 'a string or a number', side);
    const copy = this[INTERNALS].session.readSettled((m) => fork(m, seed, side));
    return new Battle<G>(new Session(copy), {});
  }

  /**
   * A hash of all that decides how play goes on. A generator feat in mid-run is finished first,
   * unless a feat waits.
   */
  checksum(): string {
    return this[INTERNALS].session.readSettled(checksum);
  }

  /** The battle so far, with any future that `seek` has kept. Needs `record: true`, or a replay. */
  recording(): Recording {
    return this[INTERNALS].history.recording();
  }

  /** The places that `seek` and `rewind` go to, in order. Needs `record: true`, or a replay. */
  marks(): Mark<G>[] {
    return this[INTERNALS].history.marks() as never;
  }

  /** Where the battle is, on the scale of a mark's `at`. */
  get position(): number {
    return this[INTERNALS].session.machine.journal.moment;
  }

  /**
   * Goes to the last mark at or before `at`, or with `Infinity` to the end, and keeps the future:
   * the battle is `replaying` until that end. It replaces `state`, and sends only `change`.
   */
  seek(at: number): void {
    this[INTERNALS].history.goTo(at, 'keep');
  }

  /** Like `seek`, but drops the future, whatever dice were rolled in it. It is for the host. */
  rewind(at: number): void {
    this[INTERNALS].history.goTo(at, 'drop');
  }

  /** Whether `undo` would succeed. */
  canUndo(side?: Id): boolean {
    return this[INTERNALS].history.can('checkUndo', side);
  }

  /**
   * Takes back the last player input, which must be `side`'s if given. In secret planning it is
   * that side's own last input. It replaces `state`.
   */
  undo(side?: Id): void {
    this[INTERNALS].history.turn('undo', side);
  }

  /** Whether `redo` would succeed. */
  canRedo(side?: Id): boolean {
    return this[INTERNALS].history.can('checkRedo', side);
  }

  /** Brings back what the last `undo` took, until another input comes. It sends only `change`. */
  redo(side?: Id): void {
    this[INTERNALS].history.turn('redo', side);
  }

  /**
   * Adds a listener for a type of event, or with `'event'` for all of them. Listeners only watch:
   * the round never waits for one.
   */
  on<T extends keyof ArgumentsByName<G>>(
    type: T,
    listener: (event: ArgumentsByName<G>[T]) => unknown,
  ): this {
    this[INTERNALS].session.listen().set('on', type, listener);
    return this;
  }

  /** Adds a listener for one call. */
  once<T extends keyof ArgumentsByName<G>>(
    type: T,
    listener: (event: ArgumentsByName<G>[T]) => unknown,
  ): this {
    this[INTERNALS].session.listen().set('once', type, listener);
    return this;
  }

  /** Removes a listener. */
  off<T extends keyof ArgumentsByName<G>>(
    type: T,
    listener: (event: ArgumentsByName<G>[T]) => unknown,
  ): this {
    this[INTERNALS].session.listen().set('off', type, listener);
    return this;
  }
}

function start<G extends GameTypes>(rules: Rules<G>, options: BattleOptions<G>): Session {
  needKeys('The options', options, ['state', 'actors', 'seed', 'record', 'undo']);
  const { state, actors, seed = Math.random() } = options;
  const rulebook = compileRules(rules);
  need(isList(actors), 'actors', 'an array', actors);
  const m = new Machine(rulebook, state, seedGenerator(seed));
  m.stages?.openOrders();
  for (const actor of actors) m.roster.join(m.roster.checkEntrant(actor));
  m.journal.clear();
  m.fog?.begin();
  return new Session(m);
}
