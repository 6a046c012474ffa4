import { checkSignal, throwIfAborted } from '../data/signals.js';
import type { AnyEvent } from '../model/any-game.js';
import { endsRound } from '../round/port.js';
import type { Ending } from './play-round.js';
import type { Driver } from './roles.js';
import type { Session } from './session.js';

export function runRound(session: Session): Ending | 'waiting' {
  session.checkFree();
  for (let event; (event = session.take(false));) if (endsRound(event)) return event.type;
  return session.core.round.phase === 'over' ? 'battleEnd' : 'waiting';
}

export function step(session: Session): AnyEvent | undefined {
  session.checkFree();
  return session.take(true, session.runningTape);
}

type Playback = AsyncGenerator<AnyEvent, void, void>;

/** How a playback is stopped from outside its generator. */
interface Exit {
  taken: boolean;
  release?: () => void;
}

export function playback(session: Session, signal?: AbortSignal): Playback {
  const exit: Exit = { taken: false };
  const events = playEvents(session, signal, exit);
  // A generator queues these behind a pending `next()`, which may wait for input for ever.
  for (const name of ['return', 'throw'] as const) {
    const close = events[name].bind(events);
    events[name] = (value: never) => {
      exit.taken = true;
      exit.release?.();
      return close(value);
    };
  }
  return events;
}

async function* playEvents(
  session: Session,
  signal: AbortSignal | undefined,
  exit: Exit,
): Playback {
  checkSignal(signal);
  session.checkFree();
  let wake = () => {};
  const driver: Driver = {
    wake: () => wake(),
    // Later, since a listener may be the caller.
    fastForward: () => void Promise.resolve().then(() => runAhead(session, driver)),
  };
  // Not left to `finally`, which cannot run while the loop's body is busy with an event.
  const release = () => {
    if (session.driver === driver) session.driver = undefined;
    signal?.removeEventListener('abort', release);
    wake();
  };
  session.driver = driver;
  exit.release = release;
  signal?.addEventListener('abort', release);
  try {
    while (!exit.taken) {
      throwIfAborted(signal);
      const tape = session.runningTape;
      const event = session.take(true, tape);
      if (signal?.aborted || exit.taken) {
        // A listener stopped the loop, so the event is left for the next driver.
        if (event) session.core.journal.putBack();
      } else if (!event) {
        if (session.core.round.phase === 'over' || tape?.replaying === false) return;
        await new Promise<void>((resolve) => (wake = resolve));
      } else if (endsRound(event)) {
        release();
        return yield event;
      } else yield event;
    }
  } finally {
    release();
  }
}

/** Plays to the next request or the round's end. The events stay queued for the loop. */
function runAhead(session: Session, driver: Driver): void {
  const { core } = session;
  const running = () => session.driver === driver && session.core === core;
  if (!running()) return;
  try {
    session.notify(Infinity);
    while (running() && !core.journal.error && core.round.phase !== 'idle') {
      const known = core.journal.events.length;
      if (!session.play(true)) return;
      // Looked for in the events, as a listener may answer the request at once.
      const asked = core.journal.events.slice(known).some((event) => event.type === 'request');
      session.notify(Infinity);
      if (asked) return;
    }
  } catch (error) {
    core.journal.keepError(error as Error);
  }
}
