import type { PlanningMode } from './mode.js';

/** Everyone declares at once and in secret. */
export const simultaneous: PlanningMode = {
  name: 'simultaneous',
  secret: true,
  ahead: {
    together: true,
    planners: (host) => host.actors(),
    newcomerPrecedes: () => undefined,
  },
};

/** Secret declarations take ids from a block per actor, so that ids do not reveal their number. */
export const ID_BLOCK = 1000;
