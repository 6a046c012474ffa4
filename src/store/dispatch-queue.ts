import { isList, need, needKeys } from '../data/checks.js';
import { INTERNALS, setInternals } from '../data/internals.js';
import { reasonOf } from '../data/signals.js';
import { IntrusiveList, type ListNode } from '../lists/intrusive-list.js';
import { Run, type Store } from './run.js';
import { needDuration, needStep, type Step } from './steps.js';

interface Entry extends ListNode<Entry> {
  step: unknown;
}

interface Execution<State> {
  run: Run<State>;
  done: Promise<void>;
  resolve(): void;
  reject(error: unknown): void;
  unlisten: (() => void)[];
}

interface Queue<State> {
  readonly entries: IntrusiveList<Entry>;
  readonly store: Store<State>;
  readonly duration: number;
  execution: Execution<State> | undefined;
}

/**
 * Runs steps against a store, one after another.
 * @example
 * ```ts
 * import { configureStore } from '@reduxjs/toolkit';
 * import { DispatchQueue, delay, pendingActionReducer } from 'roundkeeper/store';
 *
 * const store = configureStore({ reducer: { pendingAction: pendingActionReducer } });
 * const queue = new DispatchQueue(store);
 * queue.add([{ type: 'door/unlock' }, delay({ type: 'door/open' }, 50)]);
 * await queue.execute();
 * ```
 * @category Dispatch queue
 */
export class DispatchQueue<State = unknown> {
  /** @internal */
  declare readonly [INTERNALS]: Queue<State>;

  /** Makes an empty queue over a Redux store, or anything with the same two methods. */
  constructor(
    store: {
      /** The current state. */
      getState(): State;
      /** Applies an action. */
      dispatch(action: never): unknown;
    },
    options: {
      /** Milliseconds for a {@link delay} that gives none. Default: 300. */
      duration?: number;
    } = {},
  ) {
    const ok = typeof store?.getState === 'function' && typeof store.dispatch === 'function';
    need(ok, 'The store', 'an object with getState and dispatch', store);
    needKeys('The options', options, ['duration']);
    const { duration = 300 } = options;
    needDuration(duration);
    setInternals<Queue<State>>(this, {
      entries: new IntrusiveList(),
      store,
      duration,
      execution: undefined,
    });
  }

  /** How many steps are unfinished, the running one included. */
  getLength(): number {
    return this[INTERNALS].entries.size;
  }

  /** Adds steps at the back, also while the queue runs. If one is invalid, none is added. */
  add(steps: Step<State> | readonly Step<State>[]): this {
    const list: readonly unknown[] = isList(steps) ? steps : [steps];
    for (const [index, step] of list.entries()) needStep(`Step ${index + 1}`, step);
    for (const step of list) this[INTERNALS].entries.push({ step });
    return this;
  }

  /**
   * Runs until the queue is empty, or joins the run in progress. If a step throws or the signal
   * aborts, the queue is cleared and the promise rejects with the cause.
   *
   * A thunk or promise that has started is not cancelled, but its outcome is ignored. A rejected
   * `createAsyncThunk` is an ordinary action, and does not stop the run.
   */
  execute(
    options: {
      /** Stops the run. */
      signal?: AbortSignal;
    } = {},
  ): Promise<void> {
    needKeys('The options', options, ['signal']);
    const { signal } = options;
    const ok = signal === undefined || typeof signal?.addEventListener === 'function';
    need(ok, 'The signal', 'an AbortSignal', signal);
    const queue = this[INTERNALS];
    const idle = !queue.execution;
    const execution = (queue.execution ??= begin(queue));
    if (signal) {
      const abort = () => end(queue, execution, { error: reasonOf(signal) });
      signal.addEventListener('abort', abort);
      execution.unlisten.push(() => signal.removeEventListener('abort', abort));
      if (signal.aborted) abort();
    }
    if (idle) void drain(queue, execution);
    return execution.done;
  }

  /** Drops every step and ends a running delay without its action. `execute` then resolves. */
  clear(): void {
    const queue = this[INTERNALS];
    if (queue.execution) end(queue, queue.execution);
    else queue.entries.clear();
  }
}

function begin<State>(queue: Queue<State>): Execution<State> {
  let settle!: Pick<Execution<State>, 'resolve' | 'reject'>;
  const done = new Promise<void>((resolve, reject) => (settle = { resolve, reject }));
  return { run: new Run(queue.store, queue.duration), done, ...settle, unlisten: [] };
}

async function drain<State>(queue: Queue<State>, execution: Execution<State>): Promise<void> {
  const { run } = execution;
  try {
    while (!run.stopped && queue.entries.first) {
      await run.play(queue.entries.first.step);
      // After a stop, the entries belong to the next run.
      if (!run.stopped) queue.entries.shift();
    }
    end(queue, execution);
  } catch (error) {
    end(queue, execution, { error });
  }
}

function end<State>(
  queue: Queue<State>,
  execution: Execution<State>,
  failure?: { error: unknown },
): void {
  if (queue.execution !== execution) return;
  // Unlocked first: stopping dispatches, and a subscriber may throw or start another run.
  queue.execution = undefined;
  queue.entries.clear();
  for (const unlisten of execution.unlisten) unlisten();
  try {
    execution.run.stop();
  } catch (error) {
    failure ??= { error };
  }
  if (failure) execution.reject(failure.error);
  else execution.resolve();
}
