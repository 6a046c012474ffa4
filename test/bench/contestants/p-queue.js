import PQueue from 'p-queue';
import { declareAll, feats, inOrder } from '../workload.js';

/** Tasks are added already in order, which spares the queue its sorting by priority. */
export function create(specs) {
  const actors = specs.map(({ id, initiative }) => ({ id, initiative, actions: [] }));
  const order = inOrder(actors);
  const state = { sum: 0 };
  const queue = new PQueue({ concurrency: 1 });
  return {
    async round() {
      state.sum = 0;
      declareAll(actors);
      for (const actor of order) {
        for (const action of actor.actions) {
          queue.add(() => feats[action.feat ?? 'walk'](state, actor.id, action));
        }
        actor.actions = [];
      }
      await queue.onIdle();
      return state.sum;
    },
  };
}
