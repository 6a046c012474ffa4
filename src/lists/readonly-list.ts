import type { IntrusiveList, ListNode } from './intrusive-list.js';

/** An `IntrusiveList` for those who may only read it. */
export type ReadonlyList<T extends ListNode<T>> = Pick<
  IntrusiveList<T>,
  'first' | 'last' | 'size' | 'has' | 'toArray' | typeof Symbol.iterator
>;
