/**
 * The links that an {@link IntrusiveList} keeps on each of its records. Read them freely, and
 * leave writing them to the list.
 * @category Lists
 */
export interface ListNode<T extends ListNode<T>> {
  /** The record before this one. */
  prev?: T | undefined;
  /** The record after this one. */
  next?: T | undefined;
  /** The list that holds this record. */
  list?: IntrusiveList<T> | undefined;
}

/** A running loop. It rests on the last record it gave, or on none before the first. */
interface Cursor<T> {
  at: T | undefined;
  back: 'prev' | 'next';
}

/**
 * A doubly linked list whose records carry their own links, so inserting, moving and removing
 * are O(1) and allocate nothing. A record is in one list at a time. Adding one that is already
 * linked, or naming one that this list does not hold, throws and changes nothing.
 *
 * A loop may edit the list freely: it goes on from where it stands, gives what lies ahead of it
 * by then, and never gives a record twice.
 *
 * @example
 * ```ts
 * import { IntrusiveList, type ListNode } from 'roundkeeper';
 *
 * interface Unit extends ListNode<Unit> {
 *   hp: number;
 * }
 * const units = new IntrusiveList<Unit>();
 * for (const hp of [3, 0, 5]) units.push({ hp });
 * for (const unit of units) if (unit.hp === 0) units.remove(unit);
 * console.log(units.size); // 2
 * ```
 * @category Lists
 */
export class IntrusiveList<T extends ListNode<T>> {
  private head: T | undefined = undefined;
  private tail: T | undefined = undefined;
  private count = 0;
  private cursors: Set<Cursor<T>> | undefined = undefined;

  /** The record at the front. */
  get first(): T | undefined {
    return this.head;
  }

  /** The record at the back. */
  get last(): T | undefined {
    return this.tail;
  }

  /** How many records the list holds. */
  get size(): number {
    return this.count;
  }

  /** Whether the record is in this list. */
  has(node: T): boolean {
    return node.list === this;
  }

  /** Adds a record at the back. */
  push(node: T): void {
    this.link(node, this.tail, undefined);
  }

  /** Adds a record at the front. */
  unshift(node: T): void {
    this.link(node, undefined, this.head);
  }

  /** Adds `node` just before `anchor`. */
  insertBefore(node: T, anchor: T): void {
    this.link(node, this.own(anchor).prev, anchor);
  }

  /** Adds `node` just after `anchor`. */
  insertAfter(node: T, anchor: T): void {
    this.link(node, anchor, this.own(anchor).next);
  }

  /** Moves a record of this list to just before `anchor`. */
  moveBefore(node: T, anchor: T): void {
    if (this.own(anchor) === node) return;
    this.remove(node);
    this.insertBefore(node, anchor);
  }

  /** Moves a record of this list to just after `anchor`. */
  moveAfter(node: T, anchor: T): void {
    if (this.own(anchor) === node) return;
    this.remove(node);
    this.insertAfter(node, anchor);
  }

  /** Takes a record out, and clears its links. */
  remove(node: T): void {
    const { prev, next } = this.own(node);
    // A loop resting on the record steps back, so that it goes on with whatever fills the gap.
    if (this.cursors) {
      for (const cursor of this.cursors) if (cursor.at === node) cursor.at = node[cursor.back];
    }
    // prev <-> node <-> next   becomes   prev <-> next
    if (prev) prev.next = next;
    else this.head = next;
    if (next) next.prev = prev;
    else this.tail = prev;
    node.prev = node.next = node.list = undefined;
    this.count--;
  }

  /** Takes out the record at the front and returns it. */
  shift(): T | undefined {
    const node = this.head;
    if (node) this.remove(node);
    return node;
  }

  /** Takes out the record at the back and returns it. */
  pop(): T | undefined {
    const node = this.tail;
    if (node) this.remove(node);
    return node;
  }

  /** Takes out every record. */
  clear(): void {
    while (this.shift());
  }

  /** The records from front to back, as a new array. */
  toArray(): T[] {
    const nodes = [];
    for (let node = this.head; node; node = node.next) nodes.push(node);
    return nodes;
  }

  /** Loops from front to back. */
  [Symbol.iterator](): IterableIterator<T> {
    return this.walk('next', 'prev');
  }

  /** Loops from back to front. */
  reversed(): IterableIterator<T> {
    return this.walk('prev', 'next');
  }

  private *walk(ahead: 'prev' | 'next', back: 'prev' | 'next'): Generator<T> {
    const cursor: Cursor<T> = { at: undefined, back };
    const cursors = (this.cursors ??= new Set()).add(cursor);
    // Without this, moving each record to the far end would loop for ever.
    const seen = new Set<T>();
    try {
      for (;;) {
        const start = ahead === 'next' ? this.head : this.tail;
        const node: T | undefined = cursor.at ? cursor.at[ahead] : start;
        if (!node) return;
        cursor.at = node;
        if (seen.has(node)) continue;
        seen.add(node);
        yield node;
      }
    } finally {
      cursors.delete(cursor);
      if (!cursors.size) this.cursors = undefined;
    }
  }

  private link(node: T, prev: T | undefined, next: T | undefined): void {
    if (node.list) {
      const where = node.list === this ? 'this' : 'another';
      throw new Error(`The node is already in ${where} list. Remove it first.`);
    }
    node.prev = prev;
    node.next = next;
    node.list = this;
    if (prev) prev.next = node;
    else this.head = node;
    if (next) next.prev = node;
    else this.tail = node;
    this.count++;
  }

  private own(node: T): T {
    if (node.list === this) return node;
    throw new Error(node.list ? 'The node belongs to another list.' : 'The node is in no list.');
  }
}
