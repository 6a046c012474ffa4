import { checkOutside } from '../input/inputs.js';
import { refuse } from '../model/errors.js';
import { HEAR_ALL, hearing, type BattleEvent } from '../model/events.js';
import type { BattleRecord } from '../model/record.js';
import { advance } from '../round/machine.js';
import { roundEvents } from '../round/snapshot.js';
import { Listeners } from './listeners.js';

const HEAR_NONE = /* @__PURE__ */ hearing(false);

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

  /** Made on first use, since most battles of a search have none. */
  listen(): Listeners {
    if (!this.listeners) this.told = this.revision;
    return (this.listeners ??= new Listeners());
  }

  get revision(): number {
    return this.offset + this.b.moment + this.b.cued;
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
   * Events are built only if the driver wants `all` or there is a listener. One listener is enough
   * for every type, as it may add another, or halt the driver and leave the rest to the next.
   */
  take(all: boolean): BattleEvent | undefined {
    for (;;) {
      const { b } = this;
      const event = b.events[b.shown];
      if (event) {
        // Taken before it is told, so that a save from a listener does not present it again.
        b.shown++;
        this.tell(b.stage === 'idle' && b.shown >= roundEvents(b) ? Infinity : b.shown);
        if (this.listeners?.unhandled && b === this.b) b.shown--;
        this.rethrow();
        return event;
      }
      if (b.shown) {
        b.events = [];
        b.heard = b.shown = 0;
      }
      const { error } = b;
      b.error = undefined;
      if (error) throw error;
      if (!this.play(all)) return;
      if (!b.events.length) this.announce(0);
    }
  }

  /** Runs the machine once. Returns `false` if it had nothing to do. */
  play(all: boolean): boolean {
    const { b, tape } = this;
    b.hears = all || tape?.replaying || this.listeners?.any ? HEAR_ALL : HEAR_NONE;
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
    if (!b.inRule) b.hears = b.stage !== 'idle' || this.listeners?.any ? HEAR_ALL : HEAR_NONE;
    return b;
  }

  afterInput(): void {
    this.driver?.wake();
    if (this.listeners || this.b.events.length) this.announce(Infinity);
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
      } else if (listeners && this.told !== this.revision) {
        listeners.change(b.round, (this.told = this.revision));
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
