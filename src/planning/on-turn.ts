import type { PlanningMode } from './mode.js';

/** An actor is asked in its turn, again after each action, until it commits. */
export const onTurn: PlanningMode = { name: 'onTurn', playsAtOnce: true };
