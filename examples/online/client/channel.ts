import type { Room } from 'colyseus.js';
import { BEAT_MS, CODES, RATE_LIMIT, type Beat, type Ticket } from '../protocol.js';
import { stay } from './connect.js';

const STALL_MS = 3 * BEAT_MS;
// Below the server's limit, as a network bunches messages up.
const BURST = RATE_LIMIT.burst * 0.75;
const GAP_MS = 1100 / RATE_LIMIT.perSecond;

const ENDINGS = ['noSeat', 'replaced', 'over', 'full'] as const;

/**
 * - `connecting`: it is joining, for the first time or again.
 * - `up`: the server is heard from.
 * - `stalled`: the server has fallen silent, or is waiting for its store.
 *
 * The rest are for good: the server has `noSeat` for the ticket, another connection has `replaced`
 * this one, the match is `over` and its room has closed, the audience is `full`, or it was `closed`.
 */
export type Link = 'connecting' | 'up' | 'stalled' | 'closed' | (typeof ENDINGS)[number];

/** A `Channel` to the table of a ticket's match, for `takeSeat`. It rejoins by itself, on each server in turn. */
export class MatchChannel extends EventTarget {
  link: Link = 'connecting';
  /** What the room last said of itself. */
  beat: Beat | undefined;
  /** Gives the last `link`, once the channel has stopped rejoining. */
  readonly ended: Promise<Link>;
  readonly #closing = new AbortController();
  readonly #outbox = new Set<string>();
  #room?: Room;
  #allowance = BURST;
  #countedAt = performance.now();
  #silence?: ReturnType<typeof setTimeout>;
  #pause?: ReturnType<typeof setTimeout>;

  constructor(servers: string[], ticket: Ticket) {
    super();
    const enter = (room: Room) => {
      this.#room = room;
      return (type: unknown, message: unknown) => this.#hear(type, message);
    };
    const isDone = (code: unknown) => {
      this.#lose(ENDINGS.find((ending) => CODES[ending] === code) ?? 'connecting');
      return this.link !== 'connecting';
    };
    const { signal } = this.#closing;
    this.ended = stay(servers, 'match', ticket, enter, isDone, signal).then(() => this.link);
  }

  /** Calls the listener whenever `link` or `beat` has changed. Gives a function that stops that. */
  readonly subscribe = (listener: () => void) => {
    this.addEventListener('change', listener);
    return () => this.removeEventListener('change', listener);
  };

  /** Keeps to the rate limit. While the link is down the text is lost, and the seat sends it again. */
  send(text: string): void {
    if (!this.#room) return;
    this.#outbox.add(text);
    this.#flush();
  }

  close(): void {
    this.#closing.abort();
    this.#lose('closed');
  }

  #flush() {
    const now = performance.now();
    this.#allowance = Math.min(BURST, this.#allowance + (now - this.#countedAt) / GAP_MS);
    this.#countedAt = now;
    clearTimeout(this.#pause);
    for (const text of this.#outbox) {
      if (this.#allowance < 1) return void (this.#pause = setTimeout(() => this.#flush(), GAP_MS));
      this.#allowance--;
      this.#outbox.delete(text);
      this.#room!.send('table', text);
    }
  }

  #hear(type: unknown, message: unknown) {
    clearTimeout(this.#silence);
    this.#silence = setTimeout(() => this.#change('stalled'), STALL_MS);
    const beat = type === 'beat' ? (message as Beat) : this.beat;
    this.#change(beat?.isStalled ? 'stalled' : 'up', beat);
    if (type === 'table') this.dispatchEvent(new MessageEvent('message', { data: message }));
    if (type === 'tooFast') {
      // The message was dropped. At `open` the seat repeats what it is waiting for.
      this.#allowance = 0;
      this.dispatchEvent(new Event('open'));
    }
  }

  #lose(link: Link) {
    this.#room = undefined;
    this.#outbox.clear();
    clearTimeout(this.#silence);
    this.#change(link);
    this.dispatchEvent(new Event('close'));
  }

  #change(link: Link, beat = this.beat) {
    const isNewBeat = JSON.stringify(beat) !== JSON.stringify(this.beat);
    if (isNewBeat) this.beat = beat;
    if (!isNewBeat && link === this.link) return;
    this.link = link;
    this.dispatchEvent(new Event('change'));
  }
}
