import { need, needKeys } from '../data/checks.js';
import type { SeatOptions } from './types.js';

/** Shows an error in a browser's console, as an uncaught one. Node has no such way that does not stop it. */
export const reportUncaught = (error: unknown): void => globalThis.reportError?.(error);

export function checkOptions(
  options: { present?: unknown; onError?: unknown },
  ...more: string[]
): void {
  needKeys('The options', options, ['present', 'onError', ...more]);
  for (const key of ['present', 'onError'] as const) {
    const value = options[key];
    need(value === undefined || typeof value === 'function', key, 'a function', value);
  }
}

/** Those who want to know when a seat has changed, and where its errors go. */
export class Subscribers {
  private readonly listeners = new Set<() => void>();
  private last: unknown[] = [];

  constructor(private readonly onError: SeatOptions['onError'] = reportUncaught) {}

  readonly subscribe = (listener: () => void): (() => void) => {
    need(typeof listener === 'function', 'A listener', 'a function', listener);
    const own = () => listener();
    this.listeners.add(own);
    return () => void this.listeners.delete(own);
  };

  readonly report = (error: unknown): void => {
    try {
      this.onError!(error);
    } catch (worse) {
      reportUncaught(worse);
    }
  };

  /** Tells them, unless these are the values of the last call. */
  announce(values: unknown[]): void {
    if (values.every((value, at) => value === this.last[at])) return;
    this.last = values;
    for (const listener of [...this.listeners]) {
      try {
        if (this.listeners.has(listener)) listener();
      } catch (error) {
        this.report(error);
      }
    }
  }
}
