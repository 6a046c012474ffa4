import { checkOutside } from '../input/table.js';
import type { Listing } from '../input/listed.js';
import type { AnyEvent, AnyInput } from '../model/any-game.js';
import { refuse } from '../model/errors.js';
import { ALL_EVENTS, ENDINGS_ONLY, endsRound, wants } from '../round/event-types.js';
import type { Machine } from '../round/machine.js';
import { advance, finishFeat } from '../round/step.js';
import { Listeners } from './listeners.js';

/** A running async driver. */
export interface Driver {
  /** An input has come. */
  wake(): void;
  fastForward(): void;
}

/** Watches what is played, as a recording and the undo points do. */
export interface Keeper {
  /** Told before an input. What it returns is called once the input has been accepted. */
  beforeInput(m: Machine, input: AnyInput): () => void;
  /** Told after the machine has run from a moment, and has added the events from index `known` on. */
  played(m: Machine, from: number, known: number): void;
}

/** Sends the inputs of a recording. */
export interface Tape {
  /** Whether it has anything left to play. */
  readonly replaying: boolean;
  /** The last event of a replay that is over. */
  readonly last: AnyEvent | undefined;
  /** The next moment at which it has something to do. */
  restsAt(m: Machine): number;
  /** Applies the next recorded input if it is due, and returns whether it was. */
  feed(m: Machine): boolean;
  /** Told after the machine has run, or found that it must wait. */
  played(m: Machine, moved: boolean): void;
}

/** A machine together with those who watch and drive it. It hands each event out once, in order. */
export class Session {
  listeners: Listeners | undefined = undefined;
  driver: Driver | undefined = undefined;
  tape: Tape | undefined = undefined;
  readonly keepers: Keeper[] = [];
  /** Actions that the battle itself has offered, and that `apply` must not part from their objects. */
  listed: WeakMap<object, Listing> | undefined = undefined;
  /** Every event is built, since a recording's marks come from them. */
  marksSteps = false;
  /** Listeners are being called. */
  notifying = false;
  /** How many events they are to get: an input from one of them can raise it. */
  private notifyUpTo = 0;
  /** The revision of the last `change`. */
  private announcedRevision = 0;
  /** Keeps the revision rising when undo turns the battle back, or a change has no moment. */
  private revisionOffset = 0;

  constructor(public machine: Machine) {}

  /** Made on first use, since most battles of a search have none. Call it to add a listener. */
  listen(): Listeners {
    if (!this.listeners?.wantChanges) this.announcedRevision = this.revision;
    return (this.listeners ??= new Listeners());
  }

  get revision(): number {
    const { moment, featCues } = this.machine.journal;
    return this.revisionOffset + moment + featCues;
  }

  /** Whether a replay has anything left to play or to present. */
  get replaying(): boolean {
    const { tape } = this;
    const { events, takenByDriver } = this.machine.journal;
    return !!tape && (tape.replaying || events.includes(tape.last!, takenByDriver));
  }

  /** The tape, while it has anything left to play. */
  get runningTape(): Tape | undefined {
    return this.tape?.replaying ? this.tape : undefined;
  }

  replace(machine: Machine): void {
    const revision = this.revision + 1;
    this.machine = machine;
    this.listed = undefined;
    this.revisionOffset += revision - this.revision;
  }

  /** Makes sure that the revision has risen: hooks can change the state with no event. */
  reviseAfter(revision: number): void {
    if (this.revision === revision) this.revisionOffset++;
  }

  checkFree(): void {
    checkOutside(this.machine);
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
    for (;;) {
      const { journal } = this.machine;
      if (journal.takenByDriver < journal.events.length) return this.takeQueued();
      journal.clear();
      journal.throwError();
      if (tape?.replaying === false || !this.play(all)) return void this.rethrow();
      if (journal.events.length) continue;
      // The machine has stopped for input, and there is nobody who could send one meanwhile.
      if (!this.listeners && !this.tape && !journal.error) return;
      this.announce(0);
    }
  }

  /** Runs the machine once. Returns `false` if it had nothing to do. */
  play(all: boolean): boolean {
    const { machine, tape, listeners, marksSteps } = this;
    const { moment, events } = machine.journal;
    const known = events.length;
    machine.journal.wanted =
      all || marksSteps || listeners?.wantChanges
        ? ALL_EVENTS
        : (listeners?.wanted ?? ENDINGS_ONLY);
    if (tape?.feed(machine)) {
      if (machine.round.phase === 'idle') this.announce(Infinity);
      return true;
    }
    const moved = advance(machine, tape?.restsAt(machine));
    if (moved && this.keepers.length)
      for (const keeper of this.keepers) keeper.played(machine, moment, known);
    tape?.played(machine, moved);
    return moved;
  }

  /** Reads the battle at a point where all of it is data, or has a trail to get back to it by. */
  readSettled<T>(read: (m: Machine) => T): T {
    const { machine } = this;
    checkOutside(machine);
    if (!machine.actions.frame?.generator || machine.waits.trail) return read(machine);
    machine.journal.wanted = ALL_EVENTS;
    finishFeat(machine);
    try {
      return read(machine);
    } finally {
      this.notify(0);
    }
  }

  /** Like `notify`, and then throws what a listener threw. */
  announce(count: number): void {
    this.notify(count);
    this.rethrow();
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
      const { journal, round } = this.machine;
      if (journal.sentToListeners < Math.min(this.notifyUpTo, journal.events.length)) {
        const event = journal.events[journal.sentToListeners++]!;
        listeners?.tell(event);
      } else if (listeners?.wantChanges && this.announcedRevision !== this.revision) {
        const revision = (this.announcedRevision = this.revision);
        listeners.emit('change', { type: 'change', round: round.number, revision });
      } else break;
    }
    this.notifying = false;
    this.notifyUpTo = 0;
    this.machine.journal.forgetSentBetweenRounds();
  }

  private takeQueued(): AnyEvent {
    const { machine, listeners } = this;
    const { journal } = machine;
    // A driver stops at the end, and nobody need call another, so a rule's error must come first.
    if (journal.error && endsRound(journal.events[journal.takenByDriver]!)) journal.throwError();
    // Taken before listeners get it, so that a save from one of them does not present it again.
    const taken = ++journal.takenByDriver;
    const event = journal.events[taken - 1]!;
    if (machine.round.phase === 'idle')
      this.notify(taken < journal.countForDriver() ? taken : Infinity);
    else if (listeners?.wantChanges || (listeners && wants(listeners.wanted, event.type)))
      this.notify(taken);
    else if (journal.sentToListeners < taken) journal.sentToListeners = taken;
    if (listeners?.unhandled) {
      if (machine === this.machine) journal.putBack();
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
