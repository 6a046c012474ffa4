import { EventEmitter } from 'eventemitter3';
import { need, needOneOf } from '../model/checks.js';
import { HEAR_ALL, hearing, type EventType } from '../model/events.js';

type Listener = (argument: never) => unknown;

/** The game's listeners, each shielded from the others' errors. */
export class Listeners {
  /** The events that someone listens to. */
  readonly hears = hearing(false);
  /** The first error that no `error` listener took. */
  unhandled: { error: unknown } | undefined;
  readonly #emitter = new EventEmitter();
  readonly #shield: (this: Listener, type: string, argument: unknown) => void;
  #changes = false;

  constructor() {
    const fail = (type: string, error: unknown) => {
      if (type === 'error' || !this.emit('error', error)) this.unhandled ??= { error };
    };
    // The emitter matches by function and context, so with the listener as the context of this
    // one function, `off` and `once` work without a table of wrappers.
    this.#shield = function (type, argument) {
      try {
        this(argument as never);
      } catch (error) {
        fail(type, error);
      }
    };
  }

  /** A `change` listener must be called at every event, as any of them moves the revision. */
  get wanted() {
    return this.#changes ? HEAR_ALL : this.hears;
  }

  set(how: 'on' | 'once' | 'off', type: string, listener: Listener): void {
    needOneOf('An event name', type, [...Object.keys(HEAR_ALL), 'change', 'error']);
    need(typeof listener === 'function', 'A listener', 'a function', listener);
    this.#emitter[how](type, this.#shield, listener);
    const heard = this.#emitter.listenerCount(type) > 0;
    if (type === 'change') this.#changes = heard;
    else if (type !== 'error' && !type.match(/^(round|battle)End/))
      this.hears[type as EventType] = heard;
  }

  emit(type: string, argument: unknown): boolean {
    return this.#emitter.emit(type, type, argument);
  }

  change(round: number, revision: number): void {
    if (this.#changes) this.emit('change', { type: 'change', round, revision });
  }
}
