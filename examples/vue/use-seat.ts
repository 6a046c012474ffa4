import type { GameTypes } from 'roundkeeper';
import type { Seat } from 'roundkeeper/seat';
import { onScopeDispose, shallowRef } from 'vue';

/** A ref to the seat's members as they now are. */
export function useSeat<G extends GameTypes>(seat: Seat<G>) {
  const now = shallowRef({ ...seat });
  onScopeDispose(seat.subscribe(() => (now.value = { ...seat })));
  return now;
}
