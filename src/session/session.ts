import type { Listing } from '../input/listed.js';
import type { AnyEvent } from '../model/any-game.js';
import { refuse } from '../model/errors.js';
import {
  ALL_EVENTS,
  ENDINGS_ONLY,
  endsRound,
  wants,
  type Core,
  type Observers,
} from '../round/port.js';
import { Listeners } from './listeners.js';
import type { BattleCall, Driver, Keeper, Supervisor, Tape } from './roles.js';

const A_STEP: BattleCall = { name: 'A step' };

/** A machine together with those who watch and drive it. It hands each event out once, in order. */
export class Session {
  listeners: Listeners | undefined = undefined;
  driver: Driver | undefined = undefined;
  tape: Tape | undefined = undefined;
  readonly keepers: Keeper[] = [];
  supervisor: Supervisor | undefined = undefined;
  /** Actions that the battle itself has offered, and that `apply` must not part from their objects. */
  listed: WeakMap<object, Listing> | undefined = undefined;
  /** Every event is built, since a recording's marks come from them. */
  marksSteps = false;
  /** Listeners are being called. */
  notifying = false;
  /** How many events they are to get: an input from one of them can raise it. */
  private notifyUpTo = 0;
  /** Those who watch the rules, of this core and of any that replaces it. */
  observers: Observers | undefined = undefined;
  /** The revision of the last `change`. */
  private announcedRevision = 0;
  /** Keeps the revision rising when undo turns the battle back, or a change has no moment. */
  private revisionOffset = 0;

  constructor(public core: Core) {}

  /** Made on first use, since most battles of a search have none. Call it to add a listener. */
  listen(): Listeners {
    if (!this.listeners?.wantChanges) this.announcedRevision = this.revision;
    return (this.listeners ??= new Listeners(this));
  }

  /** Runs a call to the battle, under its supervisor if it has one. */
  visit<T>(call: BattleCall, run: (core: Core) => T): T {
    const { supervisor } = this;
    return supervisor ? supervisor.enter(call, () => run(this.core)) : run(this.core);
  }

  get revision(): number {
    const { moment, featCues } = this.core.journal;
    return this.revisionOffset + moment + featCues;
  }

  /** Whether a replay has anything left to play or to present. */
  get replaying(): boolean {
    const { tape } = this;
    const { events, takenByDriver } = this.core.journal;
    return !!tape && (tape.replaying || events.includes(tape.last!, takenByDriver));
  }

  /** The tape, while it has anything left to play. */
  get runningTape(): Tape | undefined {
    return this.tape?.replaying ? this.tape : undefined;
  }

  replace(core: Core): void {
    const revision = this.revision + 1;
    this.core = core;
    this.listed = undefined;
    this.revisionOffset += revision - this.revision;
    core.observe(this.observers);
    this.supervisor?.follow(core);
  }

  /** Makes sure that the revision has risen: hooks can change the state with no event. */
  reviseAfter(revision: number): void {
    if (this.revision === revision) this.revisionOffset++;
  }

  checkFree(): void {
    this.core.checkOutside();
    this.core.noteOutside();
    if (this.driver)
      refuse('busy', 'Another driver is running. Await it, or abort it by its signal.');
    if (this.notifying) {
      refuse('busy', 'A listener cannot start a driver. Start it once the listener has returned.');
    }
  }

  /**
   * The driver's next event, which listeners get first; or `undefined` if input is needed.
   * Unless the driver wants `all`, events that no listener wants are not built. Given the `tape`
   * that is playing, it also gives `undefined` if that ends with no event, rather than play on.
   */
  take(all: boolean, tape?: Tape): AnyEvent | undefined {
    return this.supervisor ? this.takeSupervised(all, tape) : this.takeNext(all, tape);
  }

  /** Runs the machine once. Returns `false` if it had nothing to do. */
  play(all: boolean): boolean {
    return this.visit(A_STEP, () => this.playOnce(all));
  }

  /** Reads the battle at a point where all of it is data, or has a trail to get back to it by. */
  readSettled<T>(read: (core: Core) => T, call = A_STEP): T {
    return this.visit(call, (core) => {
      core.checkOutside();
      if (!core.frames.present?.generator || core.frames.inWait) return read(core);
      core.finish('feat');
      try {
        return read(core);
      } finally {
        this.notify(0);
      }
    });
  }

  /** Like `notify`, and then throws what a listener threw. */
  announce(count: number): void {
    if (this.supervisor) this.announceSupervised(count);
    else this.announceNow(count);
  }

  /** Gives listeners the first `count` events, and any change. */
  notify(count: number): void {
    const { listeners } = this;
    this.notifyUpTo = Math.max(this.notifyUpTo, count);
    // An input from a listener only adds to the queue, so that all listeners see one order.
    if (this.notifying) return;
    this.notifying = true;
    for (;;) {
      // Read each time, since a listener may undo.
      const { journal, round } = this.core;
      if (journal.sentToListeners < Math.min(this.notifyUpTo, journal.events.length)) {
        const event = journal.takeForListeners();
        if (listeners?.tell(event)) this.core.noteOutside();
      } else if (listeners?.wantChanges && this.announcedRevision !== this.revision) {
        const revision = (this.announcedRevision = this.revision);
        this.core.noteOutside();
        listeners.emit('change', { type: 'change', round: round.number, revision });
      } else break;
    }
    this.notifying = false;
    this.notifyUpTo = 0;
    this.core.journal.forgetSentBetweenRounds();
  }

  // What needs a closure stands apart, since V8 would set one up at every call of the hot path.

  private announceSupervised(count: number): void {
    this.visit(A_STEP, () => this.announceNow(count));
  }

  private announceNow(count: number): void {
    this.notify(count);
    this.rethrow();
  }

  private takeNext(all: boolean, tape?: Tape): AnyEvent | undefined {
    for (;;) {
      const { journal } = this.core;
      if (journal.takenByDriver < journal.events.length) return this.takeQueued();
      journal.clear();
      journal.throwError();
      if (tape?.replaying === false || !this.playOnce(all)) return void this.rethrow();
      if (journal.events.length) continue;
      // The machine has stopped for input, and there is nobody who could send one meanwhile.
      if (!this.listeners && !this.tape && !journal.error) return;
      this.announce(0);
    }
  }

  private takeSupervised(all: boolean, tape?: Tape): AnyEvent | undefined {
    const { core } = this;
    let event;
    try {
      return this.visit(A_STEP, () => (event = this.takeNext(all, tape)));
    } catch (error) {
      // What the supervisor threw takes the event's place, so that is left for the next driver.
      if (event && core === this.core) core.journal.putBack();
      throw error;
    }
  }

  private playOnce(all: boolean): boolean {
    const { core, tape, listeners, marksSteps } = this;
    const { moment, events } = core.journal;
    const known = events.length;
    // Whoever takes every event runs between the steps, and only the fog needs to know.
    if (all && core.rules.fog) core.noteOutside();
    const wantsAll = all || marksSteps || listeners?.wantChanges;
    const wanted = wantsAll ? ALL_EVENTS : (listeners?.wanted ?? ENDINGS_ONLY);
    if (tape?.feed(core, wanted)) {
      if (core.round.phase === 'idle') this.announce(Infinity);
      return true;
    }
    const moved = core.play(wanted, tape?.restsAt(core));
    if (moved && this.keepers.length)
      for (const keeper of this.keepers) keeper.played(core, moment, known);
    tape?.played(core, moved);
    return moved;
  }

  private takeQueued(): AnyEvent {
    const { core, listeners } = this;
    const { journal } = core;
    // A driver stops at the end, and nobody need call another, so a rule's error must come first.
    if (journal.error && endsRound(journal.events[journal.takenByDriver]!)) journal.throwError();
    // Taken before listeners get it, so that a save from one of them does not present it again.
    const event = journal.takeForDriver();
    const taken = journal.takenByDriver;
    if (core.round.phase === 'idle')
      this.notify(taken < journal.countForDriver() ? taken : Infinity);
    else if (listeners?.wantChanges || (listeners && wants(listeners.wanted, event.type)))
      this.notify(taken);
    else journal.passListeners();
    if (listeners?.unhandled) {
      if (core === this.core) journal.putBack();
      this.rethrow();
    }
    return event;
  }

  private rethrow(): void {
    const { listeners } = this;
    if (!listeners?.unhandled || this.notifying) return;
    const { error } = listeners.unhandled;
    listeners.unhandled = undefined;
    throw error;
  }
}
