// A network and a store that misbehave as a seed says, and only when a test lets them.
import { afterEach, beforeEach, test, vi } from 'vitest';
import { chooser } from '../random-rules.js';

export const viaJson = (value) => value && JSON.parse(JSON.stringify(value));

/** Lets every promise settle that can. */
export const flush = () => new Promise((resolve) => setImmediate(resolve));

/**
 * A test over seeds, which `TABLE_SEEDS=300` or `TABLE_SEEDS=17-18` replaces. `play` counts what it
 * did in a tally, where each of `covers` must turn up, so that the test cannot pass by doing nothing.
 */
export function property(name, count, covers, play) {
  const [to, from = 0] = `${process.env.TABLE_SEEDS ?? count}`.split('-').map(Number).reverse();
  async function run() {
    const tally = {};
    const note = (what, times = 1) => void (tally[what] = (tally[what] ?? 0) + times);
    const failures = [];
    for (let seed = from; seed < to && failures.length < 5; seed++) {
      // A seat draws its name.
      vi.spyOn(Math, 'random').mockImplementation(chooser(`names ${seed}`).float);
      await play(seed, note).catch((error) => {
        error.message = `Seed ${seed}: ${error.message}`;
        failures.push(error);
      });
      vi.clearAllTimers();
      vi.restoreAllMocks();
    }
    if (failures.length) throw new AggregateError(failures);
    const missed = covers.filter((what) => !tally[what]);
    if (missed.length && to - from >= count) throw new Error(`No seed had: ${missed.join(', ')}`);
  }
  test(name, run, 3_600_000);
}

export function useFakeTimers() {
  const toFake = ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval'];
  beforeEach(() => void vi.useFakeTimers({ toFake }));
  afterEach(() => void vi.useRealTimers());
}

/** One end of a channel. */
export function anEnd(send) {
  const listeners = new Set();
  return {
    send,
    addEventListener: (type, listener) => type === 'message' && listeners.add(listener),
    removeEventListener: (_, listener) => listeners.delete(listener),
    hear: (data) => [...listeners].forEach((listener) => listener({ data })),
  };
}

export class Net {
  underWay = [];
  /** Those that turn up much later, perhaps at another table or seat. */
  late = [];

  constructor(dice) {
    this.dice = dice;
  }

  post(deliver, isSafe) {
    this.underWay.push({ deliver, isSafe });
  }

  /** Delivers what is under way, and loses, repeats, delays or reorders a `share` of it. */
  async carry(share) {
    const { chance, int } = this.dice;
    const batch = this.underWay.splice(0);
    if (this.late.length && chance(share))
      batch.splice(int(0, batch.length), 0, ...this.late.splice(int(0, this.late.length - 1), 1));
    for (const message of batch) {
      const fate = !message.isSafe && chance(share) && int(1, 5);
      if (fate === 2 || fate === 3) this.underWay.push(message);
      if (fate === 4 || fate === 5) this.late.push(message);
      if (!fate || fate === 3 || fate === 5) message.deliver();
      if (chance(0.3)) await flush();
    }
    await flush();
  }
}

/** Keeps text, as a database would. A save does nothing until `finish`. */
export class Disk {
  frames = [];
  head = undefined;
  /** What `witness()` gave when the save of that head began. */
  witnessed = undefined;
  saving = undefined;

  constructor(dice) {
    this.dice = dice;
  }

  storeFor(witness) {
    const save = (head, frames) =>
      new Promise((resolve, reject) => {
        if (this.saving) throw new Error('Two saves run at once.');
        const texts = frames.map((frame) => JSON.stringify(frame));
        this.saving = { head: JSON.stringify(head), texts, seen: witness(), resolve, reject };
      });
    return { save };
  }

  /** A `share` of saves fail: before the last frame, before the head, or with everything written. */
  finish(share, isHeard = true) {
    if (!this.saving) return;
    const { chance, int, pick } = this.dice;
    const { head, texts, seen, resolve, reject } = this.saving;
    this.saving = undefined;
    const fault = chance(share) && pick(['frames', 'head', 'reply']);
    this.frames.push(...texts.slice(0, fault === 'frames' ? int(0, texts.length) : undefined));
    if (chance(share)) this.frames.push(...texts);
    if (!fault || fault === 'reply') [this.head, this.witnessed] = [head, seen];
    if (!isHeard) return;
    if (fault) reject(new Error('The disk is full.'));
    else resolve();
  }
}
