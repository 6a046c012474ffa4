import { EventEmitter } from 'eventemitter3';
import { need, needOneOf } from '../model/checks.js';
import { HEAR_ALL, HEAR_NONE, hearing, type EventType } from '../model/events.js';

type Listener = (argument: never) => unknown;

/** The game's listeners, each shielded from the others' errors. */
export class Listeners {
  /** Which events are listened to, and whether to `change`. */
  readonly hears = hearing(false);
  changes = false;
  /** The first error that no `error` listener took. */
  unhandled: { error: unknown } | undefined;
  readonly #emitter = new EventEmitter();
  /** One wrapper for each listener, as the emitter's `off` and `once` match by function. */
  readonly #shields = new WeakMap<Listener, (type: string, argument: unknown) => void>();

  set(how: 'on' | 'once' | 'off', type: string, listener: Listener): void {
    needOneOf('An event name', type, [...Object.keys(HEAR_ALL), 'change', 'error']);
    need(typeof listener === 'function', 'A listener', 'a function', listener);
    this.#emitter[how](type, this.#shield(listener));
    const heard = this.#emitter.listenerCount(type) > 0;
    if (type === 'change') this.changes = heard;
    else if (type !== 'error')
      this.hears[type as EventType] = heard || HEAR_NONE[type as EventType];
  }

  #shield(listener: Listener) {
    const shield =
      this.#shields.get(listener) ??
      ((type: string, argument: unknown) => {
        try {
          listener(argument as never);
        } catch (error) {
          if (type === 'error' || !this.emit('error', error)) this.unhandled ??= { error };
        }
      });
    this.#shields.set(listener, shield);
    return shield;
  }

  emit(type: string, argument: unknown): boolean {
    return this.#emitter.emit(type, type, argument);
  }
}
