/** An entry of a heap: the lowest `due` comes out first, and of equals the lowest `id`. */
export interface Timed {
  due: number;
  id: number;
}

const byDue = (a: Timed, b: Timed): number => a.due - b.due || a.id - b.id;

export function heapPush<T extends Timed>(heap: T[], entry: T): void {
  let at = heap.length;
  for (let up; at && byDue(entry, heap[(up = (at - 1) >> 1)]!) < 0; at = up) heap[at] = heap[up]!;
  heap[at] = entry;
}

/** The earliest entry that is `live`. Others are thrown away here, so removal costs nothing. */
export function heapPeek<T extends Timed>(heap: T[], live: (entry: T) => boolean): T | undefined {
  while (heap.length && !live(heap[0]!)) {
    const entry = heap.pop()!;
    let at = 0;
    for (let down = 1; down < heap.length; down = 2 * at + 1) {
      if (down + 1 < heap.length && byDue(heap[down + 1]!, heap[down]!) < 0) down++;
      if (byDue(entry, heap[down]!) <= 0) break;
      heap[at] = heap[down]!;
      at = down;
    }
    if (heap.length) heap[at] = entry;
  }
  return heap[0];
}
