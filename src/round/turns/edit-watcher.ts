import type { EarlyEdit } from '../../format/current.js';

/** An edit of the order, or one of the other things that send `orderChanged`. */
export interface WatchedEdit extends Omit<EarlyEdit, 'edit'> {
  /** `'afterTurn'`: the order has scored everyone again. It alone is told after the turns moved. */
  edit: EarlyEdit['edit'] | 'skipTurn' | 'updateActor' | 'activate' | 'afterTurn';
}

/** Learns what lies behind each `orderChanged`, which the event does not say. It changes nothing. */
export interface EditWatcher {
  /** What it returns is called once the edit has been made, kept for later or turned down. */
  before(edit: WatchedEdit): (taken: boolean) => void;
}
