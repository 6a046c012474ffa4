import { EventEmitter } from 'eventemitter3';
import { isPromise, need, needOneOf } from '../data/checks.js';
import type { AnyEvent } from '../model/any-game.js';
import type { EventType } from '../model/events.js';
import { ALL_EVENTS, ENDINGS_ONLY, wanting } from '../round/port.js';
import type { Supervisor } from './roles.js';

type Listener = (argument: never) => unknown;

/** The game's listeners, each shielded from the others' errors. */
export class Listeners {
  /** Which events are listened to, and whether to `change`. */
  readonly wanted = wanting(false);
  wantChanges = false;
  /** The first error that no `error` listener took. */
  unhandled: { error: unknown } | undefined = undefined;
  #wantAll = false;
  readonly #emitter = new EventEmitter();
  /** One wrapper for each listener, as the emitter's `off` and `once` match by function. */
  readonly #shields = new WeakMap<Listener, (type: string, argument: unknown) => void>();

  constructor(private readonly session: { readonly supervisor: Supervisor | undefined }) {}

  set(how: 'on' | 'once' | 'off', type: string, listener: Listener): void {
    needOneOf('An event name', type, [...Object.keys(ALL_EVENTS), 'event', 'change', 'error']);
    need(typeof listener === 'function', 'A listener', 'a function', listener);
    this.#emitter[how](type, this.#shield(listener));
    const isHeard = (name: string) => this.#emitter.listenerCount(name) > 0;
    this.wantChanges = isHeard('change');
    this.#wantAll = isHeard('event');
    for (const name of Object.keys(ALL_EVENTS) as EventType[])
      this.wanted[name] = this.#wantAll || isHeard(name) || ENDINGS_ONLY[name];
  }

  /** Gives an event to its own listeners, and then to those of every event. Returns whether there were any. */
  tell(event: AnyEvent): boolean {
    const isHeard = this.emit(event.type, event);
    return (this.#wantAll && this.emit('event', event)) || isHeard;
  }

  #shield(listener: Listener) {
    const shield =
      this.#shields.get(listener) ??
      ((type: string, argument: unknown) => {
        try {
          const result = listener(argument as never);
          if (type !== 'error' && isPromise(result)) this.#watch(result);
        } catch (error) {
          if (type === 'error' || !this.emit('error', error)) this.unhandled ??= { error };
        }
      });
    this.#shields.set(listener, shield);
    return shield;
  }

  /** No call is left to throw a rejection. Unless an `error` listener takes it, it stays unhandled. */
  #watch(result: PromiseLike<unknown>): void {
    if (!this.#emitter.listenerCount('error')) return;
    result.then(undefined, (error: unknown) => {
      if (!this.emit('error', error)) throw error;
    });
  }

  emit(type: string, argument: unknown): boolean {
    if (this.session.supervisor) return this.#emitSupervised(type, argument);
    return this.#emitter.emit(type, type, argument);
  }

  #emitSupervised(type: string, argument: unknown): boolean {
    return this.session.supervisor!.letOut(type, () => this.#emitter.emit(type, type, argument));
  }
}
