import { need } from './checks.js';

// React Native's signals have neither `throwIfAborted` nor `reason`.

/** Refuses an option that is no signal, such as the controller in its place. */
export function checkSignal(signal: AbortSignal | undefined): void {
  need(
    !signal ||
      typeof signal.throwIfAborted === 'function' ||
      (typeof signal.aborted === 'boolean' && typeof signal.addEventListener === 'function'),
    'signal',
    'an AbortSignal, such as controller.signal',
    signal,
  );
}

/** Why a signal has aborted: its `reason`, or else an error named `AbortError`. */
export function reasonOf(signal: AbortSignal): unknown {
  if (signal.reason !== undefined) return signal.reason;
  return Object.assign(new Error('The operation was aborted.'), { name: 'AbortError' });
}

/** Throws the reason of a signal that has aborted. */
export function throwIfAborted(signal: AbortSignal | undefined): void {
  signal?.throwIfAborted?.();
  if (signal?.aborted) throw reasonOf(signal);
}
