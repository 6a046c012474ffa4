import { snapshot } from '../round/copy/snapshot.js';
import type { Machine } from '../round/machine.js';
import { indexAt } from './replay.js';
import { bookmark } from './save.js';

/** The battle as it was at a moment. */
export interface Copy {
  at: number;
  open(): Machine;
}

/** The newest stay however close they lie, so that the usual undo has little or nothing to play. */
const RECENT = 4;
/** For undo, a small battle keeps as many as fit in these characters, so that it runs no rule again. */
const RECENT_ROOM = 1e6;
/** With this many spread over a battle, none is more than a thirtieth of it from the next. */
const MOST = 96;
/** Fewer are kept of a large battle: this many characters of JSON in all. */
const ROOM = 16e6;
/** Up to this many characters, a battle is copied at every input that can be undone. */
const SMALL = 50_000;
/** A larger one earns its next copy, by so many characters for each input and each moment. */
const EARNED_BY_INPUT = 20_000;
const EARNED_BY_MOMENT = 50;
/** Measuring costs as much as copying, so only one in so many copies is measured. */
const MEASURED = 16;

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
  private most = RECENT;
  private recent = RECENT;
  private size = 0;
  private madeForUndo = 0;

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

  /** A copy from before a player's input, if it is `needed` or playing up to here would be slow. */
  forUndo(m: Machine, inputs: readonly { at: number }[], needed: boolean): Copy | undefined {
    if (!needed && this.size > SMALL) {
      const { moment } = m.journal;
      const { at } = this.before(moment);
      const sent = inputs.length - indexAt(inputs, at);
      if (sent * EARNED_BY_INPUT + (moment - at) * EARNED_BY_MOMENT < this.size) return;
    }
    if (this.madeForUndo++ % MEASURED === 0) {
      this.size = sizeOf(m);
      this.recent = this.size && this.size <= SMALL ? RECENT_ROOM / this.size : RECENT;
    }
    return copyOf(m);
  }

  add(copy: Copy, m: Machine): void {
    const index = indexAt(this.list, copy.at);
    this.list.splice(index, Number(this.list[index]?.at === copy.at), copy);
    this.thin();
    if (this.list.length <= this.most + this.recent) return;
    this.most = Math.min(MOST, Math.max(RECENT, ROOM / sizeOf(m)));
    for (; this.list.length > this.most + this.recent; this.thin()) this.spacing *= 2;
  }

  /** The first always stays. */
  dropFrom(moment: number): void {
    this.list.splice(Math.max(1, indexAt(this.list, moment)));
  }

  dropBefore(moment: number): void {
    this.list.splice(0, indexAt(this.list, moment));
  }

  private thin(): void {
    let due = -Infinity;
    this.list = this.list.filter(({ at }, index, { length }) => {
      if (at < due) return index >= length - this.recent;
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
