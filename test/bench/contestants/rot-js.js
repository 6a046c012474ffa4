import ROT from 'rot-js';
import { declareAll, feats, inOrder } from '../workload.js';

/** The Simple scheduler goes round in the order of adding, and knows only turns. */
export function create(specs) {
  const actors = specs.map(({ id, initiative }) => ({ id, initiative, actions: [] }));
  const scheduler = new ROT.Scheduler.Simple();
  for (const actor of inOrder(actors)) scheduler.add(actor, true);
  const state = { sum: 0 };
  return {
    round() {
      state.sum = 0;
      declareAll(actors);
      for (let turn = 0; turn < actors.length; turn++) {
        const actor = scheduler.next();
        for (const action of actor.actions) feats[action.feat ?? 'walk'](state, actor.id, action);
        actor.actions = [];
      }
      return state.sum;
    },
  };
}
