import { snapshot } from '../round/copy/snapshot.js';
import type { Machine } from '../round/machine.js';
import { indexAt } from './replay.js';
import { bookmark } from './save.js';

/** The battle as it was at a moment. */
export interface Copy {
  at: number;
  open(): Machine;
}

/** However large a battle is, it may keep this many. */
const FEWEST = 6;
/** With this many spread over a battle, none is more than a thirtieth of it from the next. */
const MOST = 96;
/** Fewer are kept of a large battle: this many characters of JSON in all. */
const ROOM = 16e6;

function copyOf(m: Machine): Copy {
  const [open, restoreBarriers] = [bookmark(m), m.barriers.keep()];
  return {
    at: m.journal.moment,
    open() {
      const copy = open();
      restoreBarriers(copy.barriers);
      return copy;
    },
  };
}

/** A few copies of a battle, oldest first. They lie further apart as the battle grows longer. */
export class Copies {
  private list: Copy[] = [];
  /** In moments. */
  private spacing = 64;
  private most = FEWEST;

  /** The last one that is not after a moment, or else the first. */
  before(moment: number): Copy {
    return this.list[indexAt(this.list, moment + 1) - 1] ?? this.list[0]!;
  }

  /** Copies the battle if it has come far enough from the last copy. */
  offer(m: Machine): void {
    const { moment } = m.journal;
    if (m.actions.frame || m.waits.trail || moment < this.before(moment).at + this.spacing) return;
    try {
      this.add(copyOf(m), m);
    } catch {
      // A state that cannot be copied still plays. Going back there starts from an earlier copy.
    }
  }

  add(copy: Copy, m: Machine): void {
    const index = indexAt(this.list, copy.at);
    this.list.splice(index, Number(this.list[index]?.at === copy.at), copy);
    this.thin();
    if (this.list.length <= this.most) return;
    this.most = Math.min(MOST, Math.max(FEWEST, ROOM / sizeOf(m)));
    for (; this.list.length > this.most; this.thin()) this.spacing *= 2;
  }

  /** The first always stays. */
  dropFrom(moment: number): void {
    this.list.splice(Math.max(1, indexAt(this.list, moment)));
  }

  private thin(): void {
    let due = -Infinity;
    this.list = this.list.filter(({ at }) => {
      if (at < due) return false;
      due = at + this.spacing;
      return true;
    });
  }
}

function sizeOf(m: Machine): number {
  try {
    return JSON.stringify(snapshot(m)).length;
  } catch {
    return 0;
  }
}
