import type { IntrusiveList, ListNode } from './intrusive-list.js';

/** Moves a node, from whichever list holds it, to just before `anchor` or else to the back. */
export function place<T extends ListNode<T>>(list: IntrusiveList<T>, node: T, anchor?: T): void {
  if (node === anchor) return;
  node.list?.remove(node);
  if (anchor) list.insertBefore(node, anchor);
  else list.push(node);
}
