import { isPromise, need, needKeys } from '../data/checks.js';
import { checkSignal, reasonOf, throwIfAborted } from '../data/signals.js';
import type { AnyEvent } from '../model/any-game.js';
import type { BattleEvent } from '../model/events.js';
import type { GameTypes } from '../model/game.js';
import { endsRound } from '../round/port.js';
import type { Driver } from './roles.js';
import type { Session } from './session.js';

/**
 * The settings of `battle.playRound`.
 * @category Playback
 */
export interface PlayOptions<G extends GameTypes = GameTypes> {
  /**
   * Shows an event. The round waits for the promise that it returns. `signal` aborts when the
   * round stops waiting: finish or drop the animation then.
   */
  present?: (event: BattleEvent<G>, signal: AbortSignal) => unknown;
  /**
   * Stops the driver and frees the battle. Any driver can carry on from there. The driver rejects with
   * the signal's `reason`, or resolves if it was showing the round's last event. A signal that has no
   * `reason`, as in React Native, gives an error whose `name` is `'AbortError'`.
   */
  signal?: AbortSignal;
  /** Milliseconds after which the round stops waiting for one presentation. */
  presentTimeout?: number;
}

export type Ending = 'roundEnd' | 'battleEnd';

/** Callbacks rather than `await`: a wait can then be cut short without a race for every event. */
export function playRound(session: Session, options: PlayOptions): Promise<Ending> {
  return new Promise((resolve, reject: (reason: unknown) => void) => {
    checkPlayOptions(options);
    const { present, signal, presentTimeout = Infinity } = options;
    session.checkFree();
    throwIfAborted(signal);

    /** The event whose presentation has begun and is not over. */
    let showing: AnyEvent | undefined;
    /** Set once only the round's last event is left to show. */
    let ending: Ending | undefined;
    let controller: AbortController | undefined;
    let presenting: AbortSignal;
    let timer: ReturnType<typeof setTimeout> | undefined;
    let aborted = false;
    let waiting = false;
    let skipping = false;
    /** Presentations of a beat's cues that have begun, to be waited for with its last cue. */
    let together: PromiseLike<unknown>[] | undefined;

    const driver: Driver = {
      wake() {
        // Later, so that several declarations and their commit can be sent at once.
        if (waiting) void Promise.resolve().then(pump);
        waiting = false;
      },
      fastForward() {
        if (waiting) return;
        skipping = true;
        if (showing) cutShort();
      },
    };
    const running = () => session.driver === driver;
    session.driver = driver;
    signal?.addEventListener('abort', onAbort);
    pump();

    function pump(): void {
      session.core.noteOutside();
      try {
        while (running()) {
          const event = session.take(!!present);
          if (!running()) {
            // A listener aborted, so the event is left for the next driver.
            if (event) session.core.journal.putBack();
          } else if (!event) {
            if (session.core.round.phase === 'over') return finish('battleEnd');
            skipping = false;
            waiting = true;
            return;
          } else if (present) {
            if (show(present, event)) return;
            if (ending) finish(ending);
          } else if (endsRound(event)) finish(event.type);
        }
      } catch (error) {
        fail(error);
      }
    }

    /** Returns whether the round must now wait. */
    function show(presenter: NonNullable<typeof present>, event: AnyEvent): boolean {
      // Read once, as events come in too many shapes for the read to be cheap.
      const { type } = event;
      if (type === 'request') skipping = false;
      if (!controller || aborted !== skipping) renewSignal();
      const own = presenting;
      showing = event;
      if (type === 'roundEnd' || type === 'battleEnd') ending = type;
      let result: unknown;
      try {
        result = presenter(event as never, own);
      } catch (error) {
        if (!isAbort(own, error)) throw error;
      }
      // Something that the presenter itself called may have ended the wait already.
      const over = showing !== event;
      if (together || (type === 'cue' && event.together)) result = gather(event, result);
      if (isPromise(result)) {
        watch(result, event, own);
        if (!skipping && !over) {
          if (presentTimeout < 2 ** 31) timer = setTimeout(cutShort, presentTimeout);
          return true;
        }
      }
      showing = undefined;
      return over;
    }

    /** Gives nothing to wait for until a beat's last cue, and then all of its presentations. */
    function gather(event: AnyEvent, result: unknown): unknown {
      const all = (together ??= []);
      if (isPromise(result)) {
        all.push(result);
        // It may reject before anything waits for it.
        result.then(undefined, () => {});
      }
      if (event.type !== 'cue' || event.together) return;
      together = undefined;
      return all.length ? Promise.all(all) : undefined;
    }

    function renewSignal(): void {
      controller = new AbortController();
      presenting = controller.signal;
      if ((aborted = skipping)) controller.abort();
    }

    /** Apart from `show`, which these closures would slow for every event. */
    function watch(result: PromiseLike<unknown>, event: AnyEvent, own: AbortSignal): void {
      result.then(
        () => showing === event && resume(),
        (error: unknown) => (showing === event ? fail(error) : lateError(own, error)),
      );
    }

    function resume(): void {
      showing = undefined;
      if (timer) clearTimeout(timer);
      // A later skip must not reach a finished presentation. A wrapper's `length` does not tell
      // whether the presenter takes the signal, so every one gets a new one.
      controller = undefined;
      if (ending) finish(ending);
      else pump();
    }

    function cutShort(): void {
      showing = undefined;
      clearTimeout(timer);
      aborted = true;
      controller?.abort();
      void Promise.resolve().then(resume);
    }

    /** An abandoned animation may well reject. Anything but its abort is still worth hearing of. */
    function lateError(own: AbortSignal, error: unknown): void {
      if (!isAbort(own, error)) session.listeners?.emit('error', error);
    }

    function onAbort(): void {
      const reason = reasonOf(signal!);
      if (ending) finish(ending);
      else fail(reason);
      controller?.abort(reason);
    }

    function finish(ending: Ending): void {
      release();
      resolve(ending);
    }

    function fail(error: unknown): void {
      release();
      // eslint-disable-next-line @typescript-eslint/prefer-promise-reject-errors -- passed on as thrown
      reject(error);
    }

    function release(): void {
      if (running()) session.driver = undefined;
      showing = undefined;
      clearTimeout(timer);
      signal?.removeEventListener('abort', onAbort);
    }
  });
}

/** Some APIs throw an `AbortError` of their own rather than the signal's reason. */
function isAbort(signal: AbortSignal, error: unknown): boolean {
  return (
    signal.aborted && (error === signal.reason || (error as Error | null)?.name === 'AbortError')
  );
}

function checkPlayOptions(options: PlayOptions): void {
  needKeys('The options', options, ['present', 'signal', 'presentTimeout']);
  checkSignal(options.signal);
  const { present, presentTimeout = 0 } = options;
  need(!present || typeof present === 'function', 'present', 'a function', present);
  need(
    typeof presentTimeout === 'number' && presentTimeout >= 0,
    'presentTimeout',
    'milliseconds',
    presentTimeout,
  );
}
