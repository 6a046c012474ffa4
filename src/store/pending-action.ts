export const PENDING = 'roundkeeper/pendingAction';

/**
 * A running {@link delay}.
 * @category Dispatch queue
 */
export interface PendingAction {
  /** The action that follows the pause; `null` if nothing does, or a thunk or another step. */
  action: {
    /** Names the action. */
    type: string;
    [field: string]: unknown;
  } | null;
  /** The length of the pause in milliseconds. */
  duration: number;
}

/**
 * Holds the running {@link delay}, or `null`. Mount it under any key.
 * @example
 * ```ts
 * import { configureStore } from '@reduxjs/toolkit';
 * import { pendingActionReducer } from 'roundkeeper/store';
 *
 * const store = configureStore({ reducer: { pendingAction: pendingActionReducer } });
 * console.log(store.getState().pendingAction); // null
 * ```
 * @category Dispatch queue
 */
export function pendingActionReducer(
  state: PendingAction | null | undefined = null,
  action: { type: string; payload?: unknown },
): PendingAction | null {
  return action.type === PENDING ? (action.payload as PendingAction | null) : state;
}
