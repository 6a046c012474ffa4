import type { Frame, Head } from './format-1.js';
import type { TableStore } from './types.js';

const RETRY_MS = 500;

/** What a saver needs of its table. */
export interface Saved {
  /** Brings the battle to rest, and then calls `flush`. */
  sync(): void;
  /** Notes what may be told once the battle, as it is now, is stored. What it returns tells it. */
  prepare(): () => void;
  /** The head, and the frame since the last call. */
  write(): [Head, Frame | undefined];
  error(error: unknown): void;
}

/** Holds every answer and all news back until what they rest on is stored. One save runs at a time. */
export class Saver {
  /** Something has changed that no save has. */
  isDirty = true;
  private isBusy = false;
  private isWanted = false;
  /** Frames stay until a save has taken them. */
  private frames: Frame[] = [];
  private waiting: (() => void)[] = [];

  constructor(
    private readonly store: TableStore | undefined,
    private readonly table: Saved,
  ) {}

  /** Calls back after the next `flush` has stored all that has happened so far. */
  whenStored(then: () => void): void {
    this.waiting.push(then);
  }

  flush(): void {
    this.isWanted = this.isBusy;
    if (this.isBusy) return;
    this.isBusy = true;
    const waiting = this.waiting.splice(0);
    const tell = this.table.prepare();
    const done = () => {
      // Still busy, since a channel may deliver at once, and its seat answer.
      tell();
      for (const then of waiting) then();
      this.rest();
    };
    if (!this.store || !this.isDirty) return done();
    this.save(this.store).then(done, (error: unknown) => {
      this.isDirty = this.isWanted = true;
      this.waiting.unshift(...waiting);
      this.table.error(error);
      setTimeout(() => this.rest(), RETRY_MS);
    });
  }

  private async save(store: TableStore): Promise<void> {
    this.isDirty = false;
    const [head, frame] = this.table.write();
    if (frame) this.frames.push(frame);
    await store.save(head, [...this.frames]);
    this.frames = [];
  }

  private rest(): void {
    this.isBusy = false;
    if (this.isWanted) this.table.sync();
  }
}
