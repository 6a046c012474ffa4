import { buffers, runSaga, stdChannel } from 'redux-saga';
import { actionChannel, call, take } from 'redux-saga/effects';
import { declareAll, feats, inOrder } from '../workload.js';

/** An action channel worked off one by one, without the cost of a store. */
export function create(specs) {
  const actors = specs.map(({ id, initiative }) => ({ id, initiative, actions: [] }));
  const order = inOrder(actors);
  const state = { sum: 0 };
  const channel = stdChannel();
  runSaga({ channel }, function* () {
    const queue = yield actionChannel('act', buffers.expanding());
    for (;;) {
      const { actor, action } = yield take(queue);
      yield call(feats[action.feat ?? 'walk'], state, actor, action);
    }
  });
  return {
    round() {
      state.sum = 0;
      declareAll(actors);
      for (const actor of order) {
        for (const action of actor.actions) channel.put({ type: 'act', actor: actor.id, action });
        actor.actions = [];
      }
      return state.sum;
    },
  };
}
