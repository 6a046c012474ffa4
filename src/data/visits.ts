/** What a walk knows of one object. */
export interface Visit {
  readonly value: object | undefined;
  /** The walk that last finished with it, and what that made of it. */
  walk: number;
  result: unknown;
  /** The object that came after it. */
  next: Visit | undefined;
}

const visitOf = (value?: object): Visit => ({ value, walk: 0, result: undefined, next: undefined });

/**
 * Tells a walk which objects it has met before. Walks over the same data meet much the same objects
 * in the same sequence, so it expects the one that came next last time, and seldom has to look one up.
 */
export class Visits {
  /** The present walk. */
  walk = 0;
  private readonly all = new Map<object, Visit>();
  private readonly start = visitOf();
  private last = this.start;
  private count = 0;

  /** Starts a walk. If most of the objects that it knows are gone, it forgets them all. */
  begin(): void {
    if (this.all.size > 1.5 * this.count) {
      this.all.clear();
      this.start.next = undefined;
    }
    this.last = this.start;
    this.count = 0;
    this.walk++;
  }

  /** The one record of an object. */
  meet(value: object): Visit {
    let visit = this.last.next;
    if (visit?.value !== value) visit = this.all.get(value);
    if (!visit) this.all.set(value, (visit = visitOf(value)));
    if (visit.walk === this.walk) return visit;
    this.count++;
    return (this.last = this.last.next = visit);
  }
}
