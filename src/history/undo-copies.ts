import { SharedCopy } from '../data/shared-copy.js';
import { restore } from '../round/copy/read.js';
import { detach, snapshot, type Snapshot } from '../round/copy/snapshot.js';
import type { Machine } from '../round/machine.js';
import { checkpointOf, wayFrom } from './rerun.js';
import { reenter } from './save.js';

/** Copies a battle again and again. Each copy shares with the last what has not changed. */
export class UndoCopies {
  private last: SharedCopy<Snapshot> | undefined = undefined;
  /** All the answers to one waiting feat have the same checkpoint. */
  private readonly checkpoints = new WeakMap<Snapshot, () => Snapshot>();

  /** Keeps the battle as it is now. What it returns gives a new machine each time. */
  keep(m: Machine): () => Machine {
    const { rules } = m;
    const { trail } = m.waits;
    if (!trail) {
      const read = this.share(snapshot(m));
      return () => restore(rules, read());
    }
    const [checkpoint, way] = [checkpointOf(trail), wayFrom(m, trail)];
    const read = this.checkpoints.get(checkpoint) ?? this.share(checkpoint);
    this.checkpoints.set(checkpoint, read);
    return () => reenter(rules, read(), way);
  }

  private share(now: Snapshot): () => Snapshot {
    let copy: SharedCopy<Snapshot>;
    try {
      copy = this.last = new SharedCopy(now, this.last);
    } catch {
      // A cycle. This names it if it is in the state, and copies it if it is in an event.
      const whole = detach(now);
      return () => whole;
    }
    // Likewise an event may hold an instance, but the state may not.
    if (copy.hasInstance) detach(now);
    return () => copy.read();
  }
}
