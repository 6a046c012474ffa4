/** Something that happened at a `position` of the battle. */
export interface Placed {
  readonly at: number;
}

/** Enough for a long session, and few enough to search at a keystroke. */
const MOST_KEPT = 10_000;

/** What the inspector has seen along the battle's present timeline, oldest first. */
export class Log<T extends Placed> {
  past: T[] = [];
  /** Some of the oldest have been let go. */
  isTrimmed = false;
  /** What a seek went back over, latest first. It returns when a seek goes forward again. */
  private future: T[] = [];

  add(entry: T): void {
    // A replay tells these again.
    while (this.future.length && this.future.at(-1)!.at <= entry.at) this.future.pop();
    // In batches, since taking one from the front moves all the rest.
    if (this.past.push(entry) < MOST_KEPT * 1.1) return;
    this.past = this.past.slice(-MOST_KEPT);
    this.isTrimmed = true;
  }

  /** The battle has jumped to a position. */
  moveTo(position: number): void {
    const { past, future } = this;
    while (past.length && past.at(-1)!.at > position) future.push(past.pop()!);
    while (future.length && future.at(-1)!.at <= position) past.push(future.pop()!);
  }

  dropFuture(): void {
    if (this.future.length) this.future = [];
  }
}
