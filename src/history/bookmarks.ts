import { isReference } from '../data/paths.js';
import type { Core } from '../round/port.js';
import { indexAt } from './replay.js';

/** The battle as it was at a moment. */
export interface Bookmark {
  at: number;
  open(): Core;
}

/** However large a battle is, it may keep this many. */
const FEWEST = 6;
/** With this many spread over a battle, none is more than a thirtieth of it from the next. */
const MOST = 96;
/** Fewer are kept of a large battle: this many characters of JSON in all. */
const ROOM = 16e6;

function bookmarkOf(core: Core): Bookmark {
  const [open, restoreBarriers] = [core.bookmark(), core.barriers.keep()];
  return {
    at: core.journal.moment,
    open() {
      const copy = open();
      restoreBarriers(copy.barriers);
      return copy;
    },
  };
}

/** A few copies of a battle, oldest first. They lie further apart as the battle grows longer. */
export class Bookmarks {
  private list: Bookmark[] = [];
  /** In moments. */
  private spacing = 64;
  private most = FEWEST;

  /** The last one that is not after a moment, or else the first. */
  before(moment: number): Bookmark {
    return this.list[indexAt(this.list, moment + 1) - 1] ?? this.list[0]!;
  }

  /** Bookmarks the battle if it has come far enough from the last copy. */
  offer(core: Core): void {
    const { moment } = core.journal;
    if (core.frames.present || core.frames.inWait || moment < this.before(moment).at + this.spacing)
      return;
    try {
      this.add(bookmarkOf(core), core);
    } catch {
      // A state that cannot be copied still plays. Going back there starts from an earlier copy.
    }
  }

  add(copy: Bookmark, core: Core): void {
    const index = indexAt(this.list, copy.at);
    this.list.splice(index, Number(this.list[index]?.at === copy.at), copy);
    this.thin();
    if (this.list.length <= this.most) return;
    this.most = Math.min(MOST, Math.max(FEWEST, ROOM / sizeOf(core)));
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

/** Frozen data takes no room, as all copies share it. */
function sizeOf(core: Core): number {
  const { frozen } = core.rules;
  const unshared =
    frozen &&
    ((_: string, value: unknown) => (isReference(value) && frozen.has(value) ? 0 : value));
  try {
    return JSON.stringify(core.origin().snapshot, unshared).length;
  } catch {
    return 0;
  }
}
