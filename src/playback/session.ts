import { checkOutside } from '../input/inputs.js';
import { refuse } from '../model/errors.js';
import { HEAR_ALL, HEAR_NONE, type BattleEvent } from '../model/events.js';
import type { BattleRecord } from '../model/record.js';
import { advance } from '../round/machine.js';
import { roundEvents } from '../round/snapshot.js';
import { Listeners } from './listeners.js';

/** A running async driver. */
export interface Driver {
  /** An input has come. */
  wake(): void;
  fastForward(): void;
}

/** Records or replays what is played. */
export interface Tape {
  /** Whether inputs come from the tape. */
  readonly replaying: boolean;
  /** The last event of a replay that is over. */
  readonly last?: BattleEvent | undefined;
  /** Applies the next recorded input if it is due, and returns whether it was. */
  feed(b: BattleRecord): boolean;
  /** Told after the machine has run, or found that it must wait. */
  played(b: BattleRecord, moved: boolean): void;
}

/** A record together with those who watch and drive it. It hands each event out once, in order. */
export class Session {
  listeners: Listeners | undefined;
  driver: Driver | undefined;
  tape: Tape | undefined;
  /** Listeners are being called. */
  telling = false;
  /** How far they are to get: an input from one of them can push it further. */
  private target = 0;
  private told = 0;
  /** Keeps the revision rising when undo turns the record back. */
  private offset = 0;

  constructor(public b: BattleRecord) {}

  /** Made on first use, since most battles of a search have none. Call it to add a listener. */
  listen(): Listeners {
    if (!this.listeners?.changes) this.told = this.revision;
    return (this.listeners ??= new Listeners());
  }

  get revision(): number {
    return this.offset + this.b.moment + this.b.cued;
  }

  /** Whether a replay has anything left to play or to present. */
  get replaying(): boolean {
    const { b, tape } = this;
    return !!tape && (tape.replaying || b.events.includes(tape.last!, b.shown));
  }

  /** The tape, while it has anything left to play. */
  get playing(): Tape | undefined {
    return this.tape?.replaying ? this.tape : undefined;
  }

  replace(b: BattleRecord): void {
    this.offset = this.revision + 1 - b.moment - b.cued;
    this.b = b;
  }

  checkFree(): void {
    checkOutside(this.b);
    if (this.driver)
      refuse('busy', 'Another driver is running. Await it, or abort it by its signal.');
    if (this.telling)
      refuse('busy', 'A listener cannot start a driver. Start it once the listener has returned.');
  }

  /**
   * The driver's next event, which listeners hear first; or `undefined` if input is needed.
   * Unless the driver wants `all`, events that no listener wants are not built. Given the `tape`
   * that is playing, it also gives `undefined` if that ends with no event, rather than play on.
   */
  take(all: boolean, tape?: Tape): BattleEvent | undefined {
    for (;;) {
      const { b } = this;
      const { events } = b;
      if (b.shown < events.length) {
        // Taken before it is told, so that a save from a listener does not present it again.
        const event = events[b.shown++]!;
        const { listeners } = this;
        if (b.stage === 'idle') this.tell(b.shown < roundEvents(b) ? b.shown : Infinity);
        else if (listeners?.changes || listeners?.hears[event.type]) this.tell(b.shown);
        else if (b.heard < b.shown) b.heard = b.shown;
        if (listeners?.unhandled) {
          if (b === this.b) b.shown--;
          this.rethrow();
        }
        return event;
      }
      // Popping keeps the array's storage, which setting its length would free.
      for (b.heard = 0; b.shown; b.shown--) events.pop();
      const { error } = b;
      if (error) {
        b.error = undefined;
        throw error;
      }
      if (tape?.replaying === false || !this.play(all)) return;
      if (!events.length) this.announce(0);
    }
  }

  /** Runs the machine once. Returns `false` if it had nothing to do. */
  play(all: boolean): boolean {
    const { b, tape, listeners } = this;
    b.hears =
      all || tape?.replaying || listeners?.changes ? HEAR_ALL : (listeners?.hears ?? HEAR_NONE);
    if (tape?.feed(b)) {
      if (b.stage === 'idle') this.announce(Infinity);
      return true;
    }
    const moved = advance(b);
    tape?.played(b, moved);
    return moved;
  }

  /** Readies the record for an input. In a round its events wait for a driver, which may want any. */
  beforeInput(): BattleRecord {
    const { b } = this;
    if (this.tape?.replaying) refuse('busy', 'A replay is playing. Fork it to play on from here.');
    if (!b.inRule) b.hears = b.stage === 'idle' ? (this.listeners?.hears ?? HEAR_NONE) : HEAR_ALL;
    return b;
  }

  afterInput(): void {
    this.driver?.wake();
    const { b, listeners } = this;
    if (b.heard < b.events.length || listeners?.changes) this.announce(Infinity);
  }

  /** Tells listeners of the first `count` events and of any change, then throws what they threw. */
  announce(count: number): void {
    this.tell(count);
    this.rethrow();
  }

  tell(count: number): void {
    const { listeners } = this;
    this.target = Math.max(this.target, count);
    // An input from a listener only adds to the queue, so that all listeners see one order.
    if (this.telling) return;
    this.telling = true;
    for (let { b } = this; ; b = this.b) {
      if (b.heard < this.target && b.heard < b.events.length) {
        const event = b.events[b.heard++]!;
        listeners?.emit(event.type, event);
      } else if (listeners?.changes && this.told !== this.revision) {
        this.told = this.revision;
        listeners.emit('change', { type: 'change', round: b.round, revision: this.told });
      } else break;
    }
    this.telling = false;
    this.target = 0;
    const { b } = this;
    if (b.stage === 'idle' && b.heard === b.events.length)
      b.heard = b.events.length = roundEvents(b);
  }

  private rethrow(): void {
    const { listeners } = this;
    if (!listeners?.unhandled || this.telling) return;
    const { error } = listeners.unhandled;
    listeners.unhandled = undefined;
    throw error;
  }
}
