import { declareAll, feats, inOrder } from '../workload.js';

export function create(specs) {
  const actors = specs.map(({ id, initiative }) => ({ id, initiative, actions: [] }));
  const order = inOrder(actors);
  const state = { sum: 0 };
  return {
    round() {
      state.sum = 0;
      declareAll(actors);
      for (const actor of order) {
        for (const action of actor.actions) feats[action.feat ?? 'walk'](state, actor.id, action);
        actor.actions = [];
      }
      return state.sum;
    },
  };
}
