import { isObject, need } from '../data/checks.js';
import { PROTOCOL } from './protocol.js';
import type { Channel } from './types.js';

type Listener = (event: { data?: unknown }) => void;

/** All that any kind of channel may have. */
interface Wire {
  addEventListener(type: string, listener: Listener): void;
  removeEventListener?(type: string, listener: Listener): void;
  send?: (text: string) => unknown;
  postMessage?: (text: string) => unknown;
  start?(): void;
}

export const textOf = (message: object): string =>
  JSON.stringify({ roundkeeper: PROTOCOL, ...message });

/** One end of a channel. It passes on only the library's own messages. */
export class Line {
  private readonly wire: Wire;
  private listeners: [string, Listener][] | undefined = [];

  constructor(channel: Channel) {
    const wire = (this.wire = channel as Wire);
    need(
      typeof wire?.addEventListener === 'function' && (wire.send ?? wire.postMessage),
      'A channel',
      'an object with addEventListener, and send or postMessage',
      channel,
    );
  }

  /** `hear` is told whether a message is in this version of the protocol. */
  listen(most: number, hear: (message: Record<string, unknown>, isOurs: boolean) => void): void {
    this.on('message', ({ data }) => {
      if (typeof data !== 'string' || data.length > most) return;
      let message: unknown;
      try {
        message = JSON.parse(data);
      } catch {
        return;
      }
      if (isObject(message) && Number.isInteger(message.roundkeeper))
        hear(message, message.roundkeeper === PROTOCOL);
    });
    // A MessagePort holds its messages back until then.
    this.wire.start?.();
  }

  /** A socket also tells of `'open'` and `'close'`. */
  on(type: string, listener: Listener): void {
    // A channel that knows only messages may give them to every listener.
    const guarded: Listener = (event) => {
      if (this.listeners && (type === 'message' || event?.data === undefined)) listener(event);
    };
    this.listeners!.push([type, guarded]);
    this.wire.addEventListener(type, guarded);
  }

  send(text: string): void {
    const { wire } = this;
    try {
      if (wire.send) wire.send(text);
      else wire.postMessage!(text);
    } catch {
      // A socket that is not open has lost the message, which the next heartbeat makes good.
    }
  }

  close(): void {
    for (const [type, listener] of this.listeners ?? [])
      this.wire.removeEventListener?.(type, listener);
    this.listeners = undefined;
  }
}
