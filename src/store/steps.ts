import { isObject, isPlainObject, need } from '../data/checks.js';

/**
 * What a {@link DispatchQueue} runs: an action, a {@link delay}, a {@link maybe} or a function.
 * A function that declares parameters is a thunk. One that declares none is called, and what it
 * returns or resolves to runs in its place.
 * @category Dispatch queue
 */
export type Step<State = unknown> =
  | {
      /** Names the action. */
      type: string;
    }
  | {
      /** Names the action. This form admits a literal with more fields. */
      type: string;
      [field: string]: unknown;
    }
  | {
      /** Made by {@link delay}. */
      kind: 'roundkeeper/delay';
      /** What follows the pause. */
      step: Step<State> | undefined;
      /** In milliseconds. */
      duration: number | undefined;
    }
  | {
      /** Made by {@link maybe}. */
      kind: 'roundkeeper/maybe';
      /** What may run. */
      step: Step<State>;
      /** Whether it runs. */
      selector: (state: State) => unknown;
    }
  | ((
      // `never` lets a thunk ask for its own store's types.
      dispatch: (action: unknown) => never,
      getState: () => State,
      extra: never,
    ) => Step<State> | PromiseLike<unknown> | string | number | boolean | null | void);

export type LazyStep<State> = Extract<Step<State>, { kind: string }>;

export const isLazy = <State>(value: unknown): value is LazyStep<State> =>
  isObject(value) && (value.kind === 'roundkeeper/delay' || value.kind === 'roundkeeper/maybe');

/** Plain objects only: a DOM event or a `Response` has a `type` too. */
export function isAction(value: unknown): value is { type: string; [field: string]: unknown } {
  return isObject(value) && typeof value.type === 'string' && isPlainObject(value);
}

export function needStep(name: string, value: unknown): void {
  const ok = typeof value === 'function' || isAction(value) || isLazy(value);
  need(ok, name, 'an action, a delay, a maybe or a function such as () => promise', value);
}

export function needDuration(value: unknown): void {
  // Timers fire at once above this limit.
  const ok = typeof value === 'number' && value >= 0 && value < 2 ** 31;
  need(ok, 'A duration', 'a number of milliseconds from 0 to 2147483647', value);
}

/**
 * A step that publishes `pendingAction`, pauses, and then runs `step`. It does nothing until a
 * queue reaches it, and can be used again.
 * @param step - What follows the pause. An action creator is called as the pause starts, so that
 * its action can be published.
 * @param duration - In milliseconds. Default: the queue's.
 * @example
 * ```ts
 * import { delay } from 'roundkeeper/store';
 *
 * export const fall = [delay({ type: 'hero/fall' }, 400), delay(100)];
 * ```
 * @category Dispatch queue
 */
export function delay<State = unknown>(step?: Step<State>, duration?: number): Step<State>;
/**
 * A pause of `duration` milliseconds with no action.
 * @category Dispatch queue
 */
export function delay(duration: number): Step;
export function delay<State>(step?: Step<State> | number, duration?: number): Step<State> {
  if (typeof step === 'number' && duration === undefined) return delay<State>(undefined, step);
  if (step !== undefined) needStep('The step of a delay', step);
  if (duration !== undefined) needDuration(duration);
  return { kind: 'roundkeeper/delay', step: step as Step<State> | undefined, duration };
}

/**
 * A step that runs `step` if `selector` gives a truthy value when its turn comes.
 * @example
 * ```ts
 * import { delay, maybe } from 'roundkeeper/store';
 *
 * const isDead = (state: { hp: number }) => state.hp <= 0;
 * export const checkDeath = maybe(isDead, delay({ type: 'game/end' }));
 * ```
 * @category Dispatch queue
 */
export function maybe<State>(
  selector: (state: State) => unknown,
  step: Step<NoInfer<State>>,
): Step<State> {
  need(typeof selector === 'function', 'The selector of a maybe', 'a function', selector);
  needStep('The step of a maybe', step);
  return { kind: 'roundkeeper/maybe', selector, step };
}
