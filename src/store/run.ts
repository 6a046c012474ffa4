import { isObject, isPromise, need } from '../data/checks.js';
import { PENDING, type PendingAction } from './pending-action.js';
import { isAction, isLazy } from './steps.js';

export interface Store<State> {
  getState(): State;
  dispatch(action: never): unknown;
}

type Callable = (...args: unknown[]) => unknown;

/** Redux Toolkit's async thunk creators declare a parameter, but are not thunks themselves. */
const isCreator = (value: unknown): value is Callable =>
  typeof value === 'function' && (value.length === 0 || 'typePrefix' in value);

/** A dispatched async thunk resolves to its last action, which the store has already had. */
const isThunkOutcome = (value: unknown) =>
  isAction(value) && isObject(value.meta) && 'requestStatus' in value.meta;

/** Plays the steps of one execution. Once stopped, it dispatches none of them. */
export class Run<State> {
  stopped = false;
  private pending = false;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly store: Store<State>,
    private readonly duration: number,
  ) {}

  stop(): void {
    this.stopped = true;
    clearTimeout(this.timer);
    this.endPause();
  }

  async play(step: unknown): Promise<void> {
    while (!this.stopped) {
      if (isCreator(step)) step = step();
      else if (typeof step === 'function') return void (await this.thunk(step as Callable));
      else if (isPromise(step)) {
        step = await step;
        if (isThunkOutcome(step)) return;
        // A promise may resolve to any data, such as a list that it loaded.
        if (Array.isArray(step)) return;
      } else if (isAction(step)) return void (await this.dispatch(step));
      else if (!isLazy<State>(step)) {
        return need(!Array.isArray(step), 'The result of a step', 'one step, not a list', step);
      } else if (step.kind === 'roundkeeper/maybe') {
        step = step.selector(this.store.getState()) ? step.step : undefined;
      } else {
        const duration = step.duration ?? this.duration;
        step = step.step;
        while (isCreator(step)) step = step();
        const pause = this.pause({ action: isAction(step) ? step : null, duration });
        // A promise that fails during the pause must not go unhandled.
        await (isPromise(step) ? Promise.all([pause, step]) : pause);
        this.endPause();
      }
    }
  }

  private dispatch(action: unknown): unknown {
    return this.store.dispatch(action as never);
  }

  private thunk(thunk: Callable): unknown {
    // Only the store's middleware knows the third argument. Other thunks need no middleware.
    if (thunk.length > 2) return this.dispatch(thunk);
    return thunk(
      (action: unknown) => this.dispatch(action),
      () => this.store.getState(),
    );
  }

  private pause(payload: PendingAction): Promise<void> {
    return new Promise((resolve) => {
      if (this.stopped) return;
      this.pending = true;
      this.dispatch({ type: PENDING, payload });
      // A subscriber may have stopped the run.
      if (!this.stopped) this.timer = setTimeout(resolve, payload.duration);
    });
  }

  private endPause(): void {
    if (!this.pending) return;
    this.pending = false;
    this.dispatch({ type: PENDING, payload: null });
  }
}
