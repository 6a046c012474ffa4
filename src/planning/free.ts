import type { PlanningMode } from './mode.js';

/** Anyone declares between rounds. The `ai` fills in for the others as their turns come. */
export const free: PlanningMode = { name: 'free', betweenRounds: true };
