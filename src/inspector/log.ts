/** Something that happened at a `position` of the battle. */
export interface Placed {
  readonly at: number;
}

/** Enough for a long session, and few enough to search at a keystroke. */
export const MOST_KEPT = 10_000;

/** What the inspector has seen along the battle's present timeline, oldest first. */
export class Log<T extends Placed> {
  past: T[] = [];
  /** Some of the oldest have been let go. */
  isTrimmed = false;

  add(entry: T): void {
    // In batches, since taking one from the front moves all the rest.
    if (this.past.push(entry) < MOST_KEPT * 1.1) return;
    this.past = this.past.slice(-MOST_KEPT);
    this.isTrimmed = true;
  }

  /** Forgets what came after a position. */
  cutAt(position: number): void {
    const { past } = this;
    while (past.length && past.at(-1)!.at > position) past.pop();
  }

  /** Forgets everything. */
  restart(isTrimmed: boolean): void {
    this.past = [];
    this.isTrimmed = isTrimmed;
  }
}
