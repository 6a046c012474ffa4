import type { Battle, GameTypes } from 'roundkeeper';
import { battleStore } from 'roundkeeper/store';
import { onScopeDispose, shallowRef } from 'vue';

/** A ref to the battle's newest snapshot, whose `state` is what `select` gives. */
export function useBattle<G extends GameTypes, State>(
  battle: Battle<G>,
  select: (state: G['state']) => State,
) {
  const store = battleStore(battle, { select });
  const snapshot = shallowRef(store.getSnapshot());
  onScopeDispose(store.subscribe(() => (snapshot.value = store.getSnapshot())));
  return snapshot;
}
