import type { Decide, Roll } from './loaded-dice.js';
import { boundsOf } from './script.js';
import { chancesOf } from './totals.js';

/** A roll on the way being played, and which of its results that way takes. */
interface Branch {
  count: number;
  taken: number;
}

/** Goes through every way that the dice can fall, depth first: each play takes the next one. */
export class Ways {
  /** The chance of the rolls so far in this play. */
  chance = 1;
  /** There are too many ways, or some cannot be listed. The play finishes on fair dice. */
  abandoned = false;
  private readonly branches: Branch[] = [];
  private depth = 0;
  /** The ways that are played or known of. Counting ahead also ends a reroll that never stops. */
  private known = 1;
  private readonly totals = new Map<string, number[]>();

  constructor(private readonly limit: number) {}

  readonly decide: Decide = (roll, fair) => {
    const count = countOf(roll);
    const taken = this.abandoned ? undefined : this.take(count);
    if (taken === undefined) return fair();
    if (roll.call === 'chance') {
      const result = roll.p > 0 && taken === 0;
      this.chance *= result ? roll.p : 1 - roll.p;
      return result;
    }
    this.chance *= roll.call === 'roll' ? this.totalsOf(roll)[taken]! : 1 / count;
    if (roll.call === 'pick') return roll.items[taken];
    return roll.call === 'float' ? fair() : boundsOf(roll)[0] + taken;
  };

  /** Moves on to the next way. Returns `false` once all have been played. */
  next(): boolean {
    const { branches } = this;
    if (this.depth < branches.length) wentAnotherWay();
    this.depth = 0;
    this.chance = 1;
    for (let last; (last = branches.at(-1)); branches.pop())
      if (++last.taken < last.count) return true;
    return false;
  }

  private take(count: number): number | undefined {
    if (this.depth === this.branches.length) {
      this.known += count - 1;
      this.abandoned = this.known > this.limit;
      if (this.abandoned) return;
      this.branches.push({ count, taken: 0 });
    }
    const branch = this.branches[this.depth++]!;
    if (branch.count !== count) wentAnotherWay();
    return branch.taken;
  }

  private totalsOf({ notation, dice }: Extract<Roll, { call: 'roll' }>): number[] {
    if (!this.totals.has(notation)) this.totals.set(notation, chancesOf(dice));
    return this.totals.get(notation)!;
  }
}

function countOf(roll: Roll): number {
  if (roll.call === 'float') return Infinity;
  if (roll.call === 'chance') return roll.p > 0 && roll.p < 1 ? 2 : 1;
  if (roll.call === 'pick') return roll.items.length;
  const [min, max] = boundsOf(roll);
  return max - min + 1;
}

function wentAnotherWay(): never {
  throw new TypeError(
    'The action went another way on the same dice, so it has no odds. Rules must keep their data in ctx.state, and take their dice from ctx.random.',
  );
}
