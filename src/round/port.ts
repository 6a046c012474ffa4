import type { RecordedInput, SavedParts } from '../format/current.js';
import type { AnyInput } from '../model/any-game.js';
import type { QueryContext } from '../model/context.js';
import type { Action, ActionId, Id } from '../model/game.js';
import type { MenuAction } from '../model/inputs.js';
import type { ResourceLevels } from '../model/resources.js';
import type { BattleView, ForecastEntry } from '../model/views.js';
import type { Correction } from '../rules/corrections.js';
import type { Rulebook } from '../rules/rulebook.js';
import { bookmark, fork, originOf, reopen, type Origin } from './copy/fork.js';
import { restore } from './copy/read.js';
import { rerun, reseed } from './copy/rerun.js';
import { loadState, stateData } from './copy/snapshot.js';
import { Writer } from './copy/write.js';
import { ALL_EVENTS, type Wanted } from './core/event-types.js';
import type { Outbox } from './core/journal.js';
import type { Observers } from './core/observers.js';
import type { Only } from './core/parts.js';
import { declareUnheard } from './core/planning/unheard.js';
import type { Actor } from './core/records.js';
import { advance, finishAction, finishFeat } from './core/step.js';
import { forecast } from './forecast.js';
import { belongings } from './game-objects.js';
import { tickCounts } from './inputs/host.js';
import { legalActions, menu } from './inputs/legal-actions.js';
import { legalInputs } from './inputs/legal-inputs.js';
import { inputFor, logInput } from './inputs/log.js';
import { applyInput, checkLive, checkOutside, sendAgain } from './inputs/table.js';
import { startMachine, type Machine } from './machine.js';
import { Handle } from './tools.js';

// The one door to `round`. What lies above it imports this file and no other, and a lint rule holds that.

export { byBeats } from './by-beats.js';
export { byLineup } from './by-lineup.js';
export { checkLength } from './copy/rerun.js';
export { copiesInEvents, copySnapshot } from './copy/snapshot.js';
export type { Origin } from './copy/fork.js';
export {
  ALL_EVENTS,
  ENDINGS_ONLY,
  endsRound,
  wanting,
  wants,
  type Wanted,
} from './core/event-types.js';
export { handOut } from './core/hand-out.js';
export { Observers } from './core/observers.js';
export type { LenientCall, ObservedEdit, Observer, RuleCall } from './core/observers.js';
export { bySerial, planOf } from './core/records.js';
export type { Actor, Pending, Request, Task, Turn } from './core/records.js';
export { answerFault } from './core/requests/answers.js';
export { verdictOn } from './features/fog/filter.js';
export type { Holding } from './game-objects.js';
export { INPUTS, isPlayerInput } from './inputs/table.js';
export type { Played, Solo } from './alone.js';
export * from './tools.js';

/** A battle's machine from the outside: what may be read of its parts, and what may be done with it. */
export class Core extends Handle {
  readonly rules: Rulebook;
  readonly state: unknown;
  readonly round: Only<
    'round',
    'number' | 'time' | 'phase' | 'stage' | 'mode' | 'order' | 'ending' | 'cutShort' | 'result'
  >;
  readonly roster: Only<'roster', 'list' | 'lastSerial' | 'find' | 'get' | 'ids'>;
  readonly turns: Only<
    'turns',
    'coming' | 'open' | 'parked' | 'active' | 'earlyEdits' | 'statusOf'
  >;
  readonly planning: Only<
    'planning',
    'isSecret' | 'hasAskedAll' | 'openPlan' | 'budgetLeft' | 'hasBudget'
  >;
  readonly queue: Only<
    'queue',
    'agenda' | 'followUps' | 'performed' | 'levels' | 'scheduled' | 'nextBeat' | 'queuedBy'
  >;
  readonly frames: Only<'frames', 'present' | 'waiting' | 'together' | 'inWait'>;
  readonly requests: Only<'requests', 'open' | 'lastId' | 'bankUsed' | 'describe'>;
  readonly effects: Only<'effects', 'byId'>;
  readonly calls: Only<'calls', 'inRules' | 'rule' | 'subject' | 'viewFor'>;
  readonly barriers: Only<'barriers', 'since' | 'keep'>;
  /** Only the side of it that hands events out. */
  readonly journal: Outbox;

  private constructor(m: Machine) {
    super(m);
    this.rules = m.rules;
    this.state = m.state;
    this.round = m.round;
    this.roster = m.roster;
    this.turns = m.turns;
    this.planning = m.planning;
    this.queue = m.queue;
    this.frames = m.frames;
    this.requests = m.requests;
    this.effects = m.effects;
    this.calls = m.calls;
    this.barriers = m.barriers;
    this.journal = m.journal;
  }

  static start(rules: Rulebook, state: unknown, actors: readonly unknown[], seed: Id): Core {
    return new Core(startMachine(rules, state, actors, seed));
  }

  /** Builds a copy under the rules that its battle was played with. */
  static reopen(rules: Rulebook, origin: Origin): Core {
    return new Core(reopen(rules, origin));
  }

  /**
   * Builds a battle from a save that has been checked. Gives nothing if its waiting feat goes another
   * way under these rules. `load` stands around `codec.load`.
   */
  static load(
    rules: Rulebook,
    { snapshot, way }: Origin,
    load: (run: () => unknown) => unknown,
  ): Core | undefined {
    // In the snapshot itself, which a waiting feat keeps as its checkpoint.
    if (!rules.codec) rules.frozen?.freezeIn(snapshot.state);
    const guarded = (_: Rulebook, data: unknown) => load(() => loadState(rules, data));
    const m = way ? rerun(rules, snapshot, way, guarded) : restore(rules, snapshot, guarded);
    return m && new Core(m);
  }

  // Playing

  /** Plays until there is an event or an error, input is needed, or the moment `until` has come. */
  play(wanted: Readonly<Wanted>, until?: number): boolean {
    this.m.journal.want(wanted);
    return advance(this.m, until);
  }

  /** Call it before playing on, if code outside the rules may have run since the last step. */
  noteOutside(): void {
    this.m.calls.noteChange();
  }

  /** Finishes a generator feat in mid-run; or the whole of the present action, up to its next wait. */
  finish(what: 'feat' | 'action'): void {
    this.noteOutside();
    this.m.journal.want(ALL_EVENTS);
    (what === 'feat' ? finishFeat : finishAction)(this.m);
  }

  /** Puts these in the place of those who were watching the rules. */
  observe(observers: Observers | undefined): void {
    this.m.observers = observers;
  }

  // Inputs

  /** Refuses a call from within a rule. */
  checkOutside(): void {
    checkOutside(this.m);
  }

  /** The same, and any input once the battle is over. */
  checkLive(): void {
    checkLive(this.m);
  }

  /** The actor that a side names, or else a refusal. One that it does not see is unknown to it. */
  actorFor(side: Id, id: unknown): Actor {
    const { roster, fog } = this.m;
    const isSeen = !fog || fog.shows(side, id as Id);
    return (isSeen && roster.find(id as Id)) || roster.refuseUnknown(id, side);
  }

  /** Whether a tick has any countdown to run. */
  tickCounts(count: unknown): boolean {
    return tickCounts(this.m, count);
  }

  /** Applies an input, or refuses it. Gives the id of the action that it queued, if any. */
  apply(input: AnyInput, wanted: Readonly<Wanted> = ALL_EVENTS): ActionId | undefined {
    this.m.journal.want(wanted);
    return applyInput(this.m, input);
  }

  /** A short cut for a declaration that nobody hears. Gives nothing if it must go through `apply`. */
  declareUnheard(actor: Id, action: unknown): ActionId | undefined {
    return declareUnheard(this.m, actor, action);
  }

  /** Call it before an input. What it returns adds the input to `log`, once that has been accepted. */
  logInput(log: RecordedInput[], input: AnyInput): () => void {
    return logInput(log, this.m, input);
  }

  /** A logged input, with this battle's own objects in it. */
  inputFor(entry: RecordedInput): AnyInput {
    return inputFor(this.m, entry);
  }

  sendAgain(entry: RecordedInput, wanted: Readonly<Wanted>): void {
    this.m.journal.want(wanted);
    sendAgain(this.m, entry);
  }

  // Reading

  corrects(correction: Correction): boolean {
    return this.m.corrects(correction);
  }

  legalActions(actor: Id): Action[] {
    return legalActions(this.m, actor);
  }

  menu(actor: Id): MenuAction[] {
    return menu(this.m, actor);
  }

  resourcesOf(actor: Actor): ResourceLevels | undefined {
    return this.m.resources?.levels(actor);
  }

  legalInputs(side: Id | undefined): AnyInput[] {
    return legalInputs(this.m, side);
  }

  forecast(count: number): ForecastEntry[] {
    return forecast(this.m, count);
  }

  /** Runs a function of the game's that only feeds the display. */
  display<T>(rule: string, actor: Actor | undefined, read: (ctx: QueryContext) => T): T {
    return this.m.calls.call('display', rule, actor, undefined, (ctx) => read(ctx));
  }

  /** A view without what the fog hides from its side. */
  throughFog(view: BattleView): BattleView {
    return this.m.fog?.filter(view) ?? view;
  }

  /** The game's objects that an action may name, in a shape that is the same in every copy. */
  belongings(): object {
    return belongings(this.m);
  }

  /** How many cues feats have given since the outermost waiting one began, if there is one. */
  cuesInWait(): number | undefined {
    const { waits, journal } = this.m;
    return waits.trail && journal.featCues - waits.trail.cuesBefore;
  }

  // Copying

  /** The game's state as data. It may be the state itself. */
  stateData(): unknown {
    return stateData(this.m);
  }

  /** All that decides how play goes on. It shares the game's objects with the battle. */
  asData(): { state: unknown; parts: SavedParts; waits: unknown } {
    const writer = new Writer(this.m);
    const [state, parts] = [this.stateData(), writer.parts()];
    return { state, parts, waits: this.frames.inWait ? writer.waits() : undefined };
  }

  origin(): Origin {
    return originOf(this.m);
  }

  fork(): Core {
    return new Core(fork(this.m));
  }

  /** Keeps the battle as it is now. What it returns gives a new copy each time. */
  bookmark(): () => Core {
    const open = bookmark(this.m);
    return () => new Core(open());
  }

  // For a copy only

  /** Gives it new dice, and leaves it what `side` knows. */
  reseed(seed: Id, side?: Id): void {
    reseed(this.m, seed, side);
  }
}
