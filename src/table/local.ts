import type { Channel } from '../seat/types.js';

type Listener = (event: { data: string }) => void;

/** Two ends of a channel within the page. Like any other, it delivers later, and only text. */
export function localChannel(): [Channel, Channel] {
  const listeners: (Listener | undefined)[] = [];
  const end = (at: number): Channel => ({
    addEventListener(type: string, listener) {
      if (type === 'message') listeners[at] = listener;
    },
    send: (data: string) => void Promise.resolve().then(() => listeners[1 - at]?.({ data })),
  });
  return [end(0), end(1)];
}
