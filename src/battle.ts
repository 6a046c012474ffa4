import { isId, isList, need, needCount, needKeys } from './data/checks.js';
import { INTERNALS, setInternals } from './data/internals.js';
import { History } from './history/history.js';
import { load } from './history/load.js';
import { readRecording } from './history/read-recording.js';
import { checksum, save } from './history/save.js';
import { openStart } from './history/timeline.js';
import { transcribe } from './history/transcribe.js';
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
import type { ApplyOptions, ApplyResult, Input, MenuAction, PlayerInput } from './model/inputs.js';
import type { BattleRequest } from './model/requests.js';
import type { Rules } from './model/rules.js';
import type { HistoryOptions, Mark, Recording, SavedBattle } from './model/saves.js';
import type { ActorInfo, BattleView, ForecastEntry } from './model/views.js';
import { Core, handOut } from './round/port.js';
import { compileRules } from './rules/compile.js';
import { playback, runRound, step } from './session/drivers.js';
import { playRound, type PlayOptions } from './session/play-round.js';
import { noteListed, send, sendDeclaration, sendUntrusted } from './session/send.js';
import { Session } from './session/session.js';
import { actorInfo } from './view/actor-info.js';
import { activeOf, currentActionOf, phaseOf } from './view/status.js';
import { view, viewEvent } from './view/view.js';

/**
 * What a new battle starts from.
 * @category Battle
 */
export interface BattleOptions<G extends GameTypes = GameTypes> {
  /** Your game's data. The battle owns it from here on. */
  state: G['state'];
  /** Who takes part. They join one after another, as listed. */
  actors: readonly ActorSpec<G>[];
  /** Decides every roll and shuffle. Default: a random one. */
  seed?: number | string;
  /** Keeps every input, for `recording()`, `seek()` and `rewind()`. */
  record?: boolean;
  /** Allows `undo()` and `redo()` of player inputs. */
  undo?: boolean;
}

/**
 * One battle under a game's rules, which come from {@link defineRules}.
 *
 * - Send it *inputs*, such as {@link declare} and {@link commit}. A refused input throws
 *   {@link RefusedError} and changes nothing.
 * - Call a *driver* to play a round: {@link playRound} or {@link playback} to animate it,
 *   {@link runRound} to play it at once, or {@link step} in a frame loop.
 * - Read {@link state} and {@link requests}, and listen with {@link on}.
 *
 * [How a round works](../docs/rounds.md) explains the rest.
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
  declare readonly [INTERNALS]: Internals;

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
    const opened = load(compileRules(rules), saved);
    const battle = new Battle<G>(new Session(opened.core), options);
    battle[INTERNALS].history.noteOpened(opened);
    return battle;
  }

  /**
   * A battle that plays a recording, given as data or as JSON text, through any driver.
   * Where it differs from the recording, the driver throws {@link ReplayError}. Past its end the
   * battle plays on, and goes on recording.
   *
   * A recording may end on an input that sends no event, such as a `tick`. There `step()` gives
   * `undefined`, and `playback()` ends.
   *
   * Adding or removing a feat's cues leaves old recordings good, with two exceptions. In a beat, cues
   * decide how the feats interleave. And each `yield` notes the cards that have moved, and runs the
   * `cardsMoved` and `actionDropped` hooks that are due. So if the rules have one of those hooks or
   * `deck.events`, a `yield` after the feat has moved a card or dropped an action is part of play.
   */
  static replay<G extends GameTypes>(
    rules: Rules<G>,
    recording: unknown,
    options: Pick<HistoryOptions, 'undo'> & {
      /**
       * With `false`, checksums are ignored, and the inputs are played for as long as these rules
       * accept them. It is for a recording from before a patch, and plays it through once at the call.
       */
      verify?: boolean;
    } = {},
  ): Battle<G> {
    needKeys('The options', options, ['undo', 'verify']);
    const { undo = false, verify = true } = options;
    need(typeof verify === 'boolean', 'verify', 'true or false', verify);
    const rulebook = compileRules(rules);
    const given = readRecording(rulebook, recording);
    const replay = verify ? given : transcribe(rulebook, given);
    const kept = { undo, replay };
    return new Battle<G>(new Session(openStart(rulebook, replay.start)), kept);
  }

  /** Your game's data. Read it here, and change it only in rules. */
  get state(): G['state'] {
    return this[INTERNALS].session.core.state;
  }

  /** The round in progress or last played; 0 before the first. */
  get round(): number {
    return this[INTERNALS].session.core.round.number;
  }

  /** `'idle'` between rounds; `'planning'` while actors declare ahead of play. */
  get phase(): 'idle' | 'planning' | 'playing' | 'over' {
    return phaseOf(this[INTERNALS].session.core);
  }

  /** The stage in progress, if the rules have stages. */
  get stage(): StageOf<G> | undefined {
    return this[INTERNALS].session.core.round.stage.name as StageOf<G> | undefined;
  }

  /** Whose turn it is, or `undefined` between turns. */
  get active(): ActorOf<G> | undefined {
    return activeOf(this[INTERNALS].session.core) as ActorOf<G> | undefined;
  }

  /** The action between its `actionStart` and its `actionEnd`. */
  get currentAction(): ActorAction<G> | undefined {
    return currentActionOf(this[INTERNALS].session.core) as ActorAction<G> | undefined;
  }

  /** What `ctx.endBattle` was given; `undefined` until then. */
  get result(): Given<G, 'result'> | undefined {
    return this[INTERNALS].session.core.round.result as Given<G, 'result'> | undefined;
  }

  /** A number that rises whenever anything may have changed. Redraw when it does. */
  get revision(): number {
    return this[INTERNALS].session.revision;
  }

  /** Whether a replay has more of its recording to play. While it has, inputs are refused. */
  get replaying(): boolean {
    return this[INTERNALS].session.replaying;
  }

  /**
   * Says what {@link load} had to drop, and is usually `undefined`. It is set if the battle was
   * saved while a feat waited, and the rules have since changed so that the saved answers no longer
   * fit. The battle then opened at the start of that action.
   */
  get rewound():
    | {
        /** The action that starts afresh. */
        action: ActorAction<G>;
        /** The inputs that had been sent since it started, which were dropped. */
        inputs: Input<G>[];
      }
    | undefined {
    return this[INTERNALS].history.rewound as never;
  }

  /** Set if {@link load} was given a save or a recording from rules of an older `version`. */
  get patched():
    | {
        /** That version. */
        from: number;
        /** Whether the recording that was passed was left behind, and a new one starts at the load. */
        recordingRestarted: boolean;
      }
    | undefined {
    const { patched } = this[INTERNALS].history;
    return patched && { ...patched };
  }

  /** The open requests for input, oldest first. Each says who must answer, and how. */
  get requests(): BattleRequest<G>[] {
    const core = this[INTERNALS].session.core;
    return core.requests.open
      .list()
      .map((request) => core.requests.describe(request) as BattleRequest<G>);
  }

  /** The ids of everyone in the battle, or of one side, as they stand in the initiative list. */
  actors(side?: Id): ActorOf<G>[] {
    return this[INTERNALS].session.core.roster.ids(side) as ActorOf<G>[];
  }

  /**
   * A copy of what the battle knows of an actor. It throws {@link RefusedError} if the actor is not
   * in the battle.
   */
  actorInfo(id: ActorOf<G>): ActorInfo<G> {
    return read(this, 'actorInfo', (core) => actorInfo(core, core.roster.get(id))) as never;
  }

  /** The actions that an actor has queued and not yet started; none if it has left. */
  queued(id: ActorOf<G>): QueuedAction<G>[] {
    const { roster, queue } = this[INTERNALS].session.core;
    const actor = roster.find(id);
    if (!actor) return [];
    return queue.queuedBy(actor).map((each) => ({ ...each, action: handOut(each.action) }));
  }

  /**
   * The actions that {@link declare} would take from an actor now, for a menu or a bot. It tries
   * each feat that needs no target, and each candidate that a feat lists in its {@link Feat.options
   * | `options`}. So a feat that needs a target and has no `options` is not listed.
   */
  legalActions(id: ActorOf<G>): (Action<G> & ActionInput<G>)[] {
    return read(this, 'legalActions', (core) => core.legalActions(id)) as never;
  }

  /**
   * All that {@link legalActions} tries, with a `refusal` on each action that it leaves out, for a menu
   * that greys those out and says why. A reason may tell what a side should not know.
   */
  menu(id: ActorOf<G>): MenuAction<G>[] {
    return read(this, 'menu', (core) => core.menu(id)) as never;
  }

  /**
   * The inputs that would answer the open requests of one side, or of all sides, oldest request
   * first. Pass one to {@link apply}.
   *
   * - `apply` copies other inputs, but in these a target stays the state's own object. The same holds
   *   for a bot's decision, but not for an action that was listed before an undo or a seek.
   * - A listed action that you edit, at any depth, must pass its `schema` and the limits on an input.
   *   The battle's own objects in it are still kept.
   * - For a choice, each set of options is listed once, and at most 1,000 sets are.
   * - `retract` is listed only for an actor that plans ahead and can neither declare more nor commit.
   *   There is then one for each action in its plan.
   * - Actions that cost nothing are listed until the actor has 256 queued.
   * - An actor that can neither act nor commit has no inputs, which is a fault in the rules.
   */
  legalInputs(side?: Id): PlayerInput<G>[] {
    need(side === undefined || isId(side), 'side', 'a string or a number', side);
    const { session } = this[INTERNALS];
    if (session.replaying) return [];
    return noteListed(
      session,
      read(this, 'legalInputs', (core) => core.legalInputs(side)),
    ) as PlayerInput<G>[];
  }

  /**
   * Calls `read` with a read-only context and returns its result, so that a display can use the
   * rules' own formulas, such as `ctx.stat`. `actor` becomes `ctx.actor`. Fog hides nothing from
   * `read`, and it must change nothing.
   */
  query<T>(actor: ActorOf<G> | undefined, read: (ctx: QueryContext<G>) => T): T {
    need(typeof read === 'function', 'read', 'a function', read);
    return this[INTERNALS].session.visit({ name: 'battle.query', onlyReads: true }, (core) =>
      core.display('query', actor === undefined ? actor : core.roster.get(actor), read as never),
    );
  }

  /**
   * The next `count` turns and scheduled actions, from the active turn on, if nothing changes the
   * order. It stops short where the order depends on dice or declarations still to come.
   */
  forecast(count: number): ForecastEntry<G>[] {
    return read(this, 'forecast', (core) => core.forecast(needCount('count', count, 0))) as never;
  }

  /**
   * What one side may see of the battle, for a game with fog: its type names `'appeared'` under
   * `event`. Other sides' actions may then lack fields.
   */
  view(side: SideInFog<G>): SeenView<G>;
  /** What one side may see of the battle. */
  view(side: Id): BattleView<G>;
  view(side: Id): unknown {
    return read(this, 'view', (core) => view(core, side));
  }

  /**
   * For a game with fog, whose type names `'appeared'` under `event`: a copy of an event as one
   * side may see it, or `undefined` if it is hidden. Other sides' actions may lack fields.
   */
  viewEvent<E>(event: E & NoInfer<KnownEvent<G>>, side: SideInFog<G>): Seen<G, E> | undefined;
  /** A copy of an event as one side may see it, or `undefined` if it is secret from that side. */
  viewEvent<E>(event: E & NoInfer<KnownEvent<G>>, side: Id): E | undefined;
  /** The same for any event of the game's. */
  viewEvent(event: BattleEvent<G>, side: Id): BattleEvent<G> | undefined;
  viewEvent(event: unknown, side: Id): unknown {
    return viewEvent(this[INTERNALS].session.core, event as AnyEvent, side);
  }

  /**
   * Checks and sends an {@link Input} that cannot be trusted, such as one from the network. A
   * refusal is returned, not thrown. With `side`, it takes only player inputs for that side's
   * actors.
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
    needKeys('The options', options, ['side', 'asked']);
    return call(this, 'apply', ({ session }) => sendUntrusted(session, input, options));
  }

  /**
   * Queues an action for an actor, spends its cost, and returns its id. The action is played by a
   * driver, in that actor's turn.
   */
  declare(actor: ActorOf<G>, action: ActionInput<G>): ActionId {
    return sendDeclaration(this[INTERNALS].session, actor, action);
  }

  /** Takes back a declared action, by default the last, and refunds its cost and its cards. */
  retract(actor: ActorOf<G>, id?: ActionId): void {
    send(this[INTERNALS].session, { type: 'retract', actor, id });
  }

  /**
   * Says that an actor has finished declaring. Under `'onTurn'` planning, its turn ends once its
   * queued actions have played.
   */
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

  /** Picks which of a side's actors goes now, as an `activate` request asks. */
  activate(actor: ActorOf<G>): void {
    send(this[INTERNALS].session, { type: 'activate', actor });
  }

  /**
   * Takes `count` ticks off the countdowns of the open requests, for rules with a `deadline`. Call
   * it from your own timer. With no request open it does nothing.
   */
  tick(count = 1): void {
    send(this[INTERNALS].session, { type: 'tick', count });
  }

  /** Adds an actor. An action that is playing is first finished, or run to its next wait. */
  join(actor: ActorSpec<G>, options?: JoinOptions): void {
    this[INTERNALS].session.supervisor?.gaveOptions('battle.join', options);
    send(this[INTERNALS].session, { type: 'join', actor, late: options?.late });
  }

  /**
   * Removes an actor with its actions, effects and deck. An action that is playing is first
   * finished, or run to its next wait.
   */
  leave(id: ActorOf<G>): void {
    send(this[INTERNALS].session, { type: 'leave', actor: id });
  }

  /**
   * Queues an action out of turn, for a trap, a script or a game master. It skips `canDeclare` and
   * costs nothing. It plays next, or between rounds first in the coming one.
   */
  perform(actor: ActorOf<G>, action: ActionInput<G>): ActionId {
    return send(this[INTERNALS].session, { type: 'perform', actor, action })!;
  }

  /**
   * Plays the round, or what is left of it, at once. If it needs input it stops and returns
   * `'waiting'`: answer the {@link requests}, and call it again.
   */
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

  /**
   * Plays the round, or what is left of it, in step with your animation: it calls `present` for
   * each event, and waits for the promise that this returns. It also waits wherever it needs input.
   */
  playRound(options: PlayOptions<G> = {}): Promise<'roundEnd' | 'battleEnd'> {
    return playRound(this[INTERNALS].session, options as never);
  }

  /**
   * The round's events, for a `for await` loop. The round waits while the loop's body runs. `break`
   * pauses it, and any driver can carry on from there.
   *
   * If you iterate it by hand, `return()` halts it at once, and a `next()` that was waiting for input
   * resolves with `done: true`.
   */
  playback(options?: Pick<PlayOptions, 'signal'>): AsyncIterableIterator<BattleEvent<G>> {
    this[INTERNALS].session.supervisor?.gaveOptions('battle.playback', options);
    return playback(this[INTERNALS].session, options?.signal) as AsyncIterableIterator<
      BattleEvent<G>
    >;
  }

  /**
   * Skips animations: the running {@link playRound} or {@link playback} stops waiting for them
   * until the next request or the round's end. Every event is still delivered: a presenter gets an
   * aborted signal, and under `playback` the round runs ahead of the loop.
   */
  fastForward(): void {
    this[INTERNALS].session.driver?.fastForward();
  }

  /**
   * The whole battle as plain JSON data, for {@link load}. It can be called at any time.
   *
   * If a feat is paused at a cue, the rest of that feat runs first, so `state` may get ahead of the
   * animation. Nothing is run while a feat with `waits: true` is under way.
   */
  save(): SavedBattle {
    return this[INTERNALS].session.readSettled(save, { name: 'battle.save' });
  }

  /**
   * An independent copy to try moves on, without listeners, recording or undo. Like {@link save},
   * it first finishes a feat that is paused at a cue.
   */
  fork(
    options: {
      /** Gives the copy dice of its own. Without it, the copy rolls what this battle will roll. */
      seed?: number | string;
      /**
       * Makes it the battle as this side knows it: unseen cards are dealt anew, others' secret
       * declarations and answers are taken back, and `fog.guess` has run. `seed` then defaults to a
       * random one. Such a copy is for a bot. Never send it to a player.
       *
       * - No hook runs for these changes. Each pile keeps its size, and a declaration that is taken
       *   back returns its cost and its cards.
       * - While planning is open, those actors are asked again, even if they had committed. Once it has
       *   closed, each that has yet to play gets a new plan, from the `ai` or else at random. A random
       *   plan is legal actions up to the budget, or one action if there is no budget.
       * - The side's own requests stay open. The others' are open again at once, unless the `ai` or
       *   `aiChoose` answers them.
       * - A card that an open choice lists, as an object or by id, stays in its pile. The exception is
       *   another side's choice from its whole hand, such as "discard a card": that hand is dealt
       *   anew, and the choice lists the new cards.
       * - Events that no driver has taken are dropped, but for the end of the round or the battle.
       */
      side?: Id;
    } = {},
  ): Battle<G> {
    needKeys('The options', options, ['seed', 'side']);
    const { side, seed = side === undefined ? undefined : Math.random() } = options;
    need(side === undefined || isId(side), 'side', 'a string or a number', side);
    const copy = this[INTERNALS].session.readSettled((core) => core.fork(), {
      name: 'battle.fork',
    });
    if (seed !== undefined) copy.reseed(seed, side);
    return new Battle<G>(new Session(copy), {});
  }

  /**
   * A hash of all that decides how play goes on. Compare two to find out whether battles have
   * drifted apart. Like {@link save}, it first finishes a feat that is paused at a cue.
   */
  checksum(): string {
    return this[INTERNALS].session.readSettled(checksum, { name: 'battle.checksum' });
  }

  /**
   * The start and every input since, as plain JSON data for {@link replay}. After a {@link seek} it
   * includes what is still to be replayed. Needs `record: true`, or a replay.
   */
  recording(): Recording {
    return call(this, 'recording', ({ history }) => history.recording());
  }

  /**
   * The places that {@link seek} and {@link rewind} can go to, earliest first. Needs
   * `record: true`, or a replay.
   */
  marks(): Mark<G>[] {
    return call(this, 'marks', ({ history }) => history.marks()) as never;
  }

  /** How far the battle has got, as a number to compare with a {@link Mark}'s `at`. */
  get position(): number {
    return this[INTERNALS].session.core.journal.moment;
  }

  /**
   * Jumps back or forward to one of the {@link marks}, as a replay's seek bar does. An `at` between
   * two marks rounds down, and `Infinity` is the end.
   *
   * What came after that place is kept: drivers play it again, and inputs are refused until they
   * have. `state` becomes a new object, and listeners get only `change`.
   */
  seek(at: number): void {
    call(this, 'seek', ({ history }) => history.goTo(at, 'keep'));
  }

  /**
   * Goes back to one of the {@link marks} and drops all that came after, so that play can go
   * another way. Unlike {@link undo} it goes back past dice rolls, so it is for the host. `state`
   * becomes a new object, and listeners get only `change`.
   */
  rewind(at: number): void {
    call(this, 'rewind', ({ history }) => history.goTo(at, 'drop'));
  }

  /** Whether `undo` would succeed. */
  canUndo(side?: Id): boolean {
    return call(this, 'canUndo', ({ history }) => history.can('checkUndo', side));
  }

  /**
   * Takes back the last player input and all that it led to. Needs `undo: true`. It is refused once
   * dice were rolled or something hidden was shown: see
   * [the full list](../docs/rewind.md#undo-and-redo). `state` becomes a new object, and listeners
   * get only `change`.
   *
   * With `side`, the last input must have been that side's. Under `'simultaneous'` planning it
   * takes back that side's own last input, whatever others have sent since.
   *
   * It opens a copy of the battle from just before the input, so it keeps what the host had written
   * to `state` by then. Rules run again only in these cases:
   *
   * - Going back into a feat that waits runs that feat again from its start.
   * - In secret planning, other sides' later inputs are sent again. `canUndo(side)` tries them on a copy.
   * - An input from before a load or a replay's end, or one that a rewind has brought back within
   *   reach, has no copy. The recording is played up to it.
   */
  undo(side?: Id): void {
    call(this, 'undo', ({ history }) => history.turn('undo', side));
  }

  /** Whether `redo` would succeed. */
  canRedo(side?: Id): boolean {
    return call(this, 'canRedo', ({ history }) => history.can('checkRedo', side));
  }

  /**
   * Brings back what the last {@link undo} took. That is no longer possible once another input,
   * other than a tick, has been sent. Listeners get only `change`.
   *
   * A timeout or a rewind also ends what can be redone. So does a driver that plays on into another
   * round or stage, or to something that bars undo. Several undos are redone in order, whichever sides
   * sent the inputs. If a driver has played or the host has written to the state since the undo, a
   * deadline counts the redo as a new input.
   */
  redo(side?: Id): void {
    call(this, 'redo', ({ history }) => history.turn('redo', side));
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

  /** Like {@link on}, but the listener is removed after its first call. */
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

/** @internal */
interface Internals {
  readonly session: Session;
  readonly history: History;
}

// A supervisor is to see every call that may run a rule. Inputs and drivers tell it themselves.

const call = <T>(
  battle: { [INTERNALS]: Internals },
  name: string,
  run: (inner: Internals) => T,
): T => battle[INTERNALS].session.visit({ name: `battle.${name}` }, () => run(battle[INTERNALS]));

function read<T>(battle: { [INTERNALS]: Internals }, name: string, run: (core: Core) => T): T {
  const { session } = battle[INTERNALS];
  if (!session.supervisor) return run(session.core);
  return session.visit({ name: `battle.${name}`, onlyReads: true }, run);
}

function start<G extends GameTypes>(rules: Rules<G>, options: BattleOptions<G>): Session {
  needKeys('The options', options, ['state', 'actors', 'seed', 'record', 'undo']);
  const { state, actors, seed = Math.random() } = options;
  const rulebook = compileRules(rules);
  need(isList(actors), 'actors', 'an array', actors);
  return new Session(Core.start(rulebook, state, actors, seed));
}
