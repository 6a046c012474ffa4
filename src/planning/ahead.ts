import type { PlanningMode } from './mode.js';

/** Actors declare openly, against the order of play, so that the quick can answer the slow. */
export const ahead: PlanningMode = {
  name: 'ahead',
  ahead: {
    together: false,
    planners: (host) => host.orderOfPlay().reverse(),
    newcomerPrecedes: (host, newcomer) => host.playsBefore(newcomer),
  },
};
