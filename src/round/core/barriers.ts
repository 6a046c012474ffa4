import type { Id } from '../../model/game.js';
import type { Only } from './parts.js';

/** Notes the moments that undo must not cross. */
export class Barriers {
  private barredAt = -1;
  /** The last acts of two different sides are enough to answer for any side. */
  private lastSide: Id | undefined = undefined;
  private lastSideAt = -1;
  private otherSideAt = -1;

  constructor(private readonly journal: Only<'journal', 'moment'>) {}

  /** Nobody may undo what came before. */
  bar(): void {
    this.barredAt = this.journal.moment;
  }

  /** No other side may undo what came before. */
  noteSide(side: Id): void {
    if (this.lastSide === undefined || side !== this.lastSide) {
      this.otherSideAt = this.lastSideAt;
      this.lastSide = side;
    }
    this.lastSideAt = this.journal.moment;
  }

  /** A save leaves these notes out. What this returns gives the present ones to a copy. */
  keep(): (copy: object) => void {
    const { barredAt, lastSide, lastSideAt, otherSideAt } = this;
    return (copy) => void Object.assign(copy, { barredAt, lastSide, lastSideAt, otherSideAt });
  }

  /** What has happened since `moment` that `side` may not take back, if anything. */
  since(moment: number, side: Id): string | undefined {
    if (this.barredAt > moment) return 'dice were rolled, or something irreversible happened';
    const othersAt = this.lastSide === side ? this.otherSideAt : this.lastSideAt;
    if (othersAt > moment) return 'another side has acted or come into sight';
  }
}
