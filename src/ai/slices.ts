import { throwIfAborted } from '../data/signals.js';

/** Work that yields wherever it can be put down. */
export type Work<T> = Generator<void, T, void>;

/** Half a frame. */
const SLICE_MS = 8;

/** Some hosts stop the clock while code runs. A slice then ends after this many steps. */
const UNTIMED_STEPS = 16;

/** Does the work at once. */
export function inOneGo<T>(work: Work<T>): T {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** Does the work a few milliseconds at a time, and lets the host run in between. */
export async function inSlices<T>(work: Work<T>, signal: AbortSignal | undefined): Promise<T> {
  for (;;) {
    await nextTask();
    throwIfAborted(signal);
    const start = performance.now();
    for (let last = start, untimed = 0; last - start < SLICE_MS && untimed < UNTIMED_STEPS;) {
      const step = work.next();
      if (step.done) return step.value;
      const now = performance.now();
      untimed = now > start ? 0 : untimed + 1;
      last = now;
    }
  }
}

/** A hidden tab holds timers back, but not messages. React Native has only timers. */
function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    if (typeof MessageChannel !== 'function') return void setTimeout(resolve);
    // A new one each time, since Node empties a port before it lets any timer run.
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      port2.close();
      resolve();
    };
    port2.postMessage(0);
  });
}
