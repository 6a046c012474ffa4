/**
 * For games that keep their state in Redux or draw it with React.
 *
 * @module roundkeeper/store
 */
export { battleStore, type BattleSnapshot, type BattleStore } from './battle-store.js';
export { DispatchQueue } from './dispatch-queue.js';
export { pendingActionReducer, type PendingAction } from './pending-action.js';
export { delay, maybe, type Step } from './steps.js';
