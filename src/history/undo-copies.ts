import { SharedCopy } from '../data/shared-copy.js';
import type { Snapshot } from '../format/current.js';
import { copySnapshot, Core } from '../round/port.js';
import type { Rulebook } from '../rules/rulebook.js';

/** Copies a battle again and again. Each copy shares with the last what has not changed. */
export class UndoCopies {
  private last: SharedCopy<Snapshot> | undefined = undefined;
  /** All the answers to one waiting feat have the same checkpoint. */
  private readonly checkpoints = new WeakMap<Snapshot, () => Snapshot>();

  /** Keeps the battle as it is now. What it returns gives a new machine each time. */
  keep(core: Core): () => Core {
    const { rules } = core;
    const { snapshot, way } = core.origin();
    const read = this.checkpoints.get(snapshot) ?? this.share(snapshot, rules);
    if (way) this.checkpoints.set(snapshot, read);
    return () => Core.reopen(rules, { snapshot: read(), way });
  }

  private share(now: Snapshot, rules: Rulebook): () => Snapshot {
    // What the fog has written down never changes, so it needs no copy.
    const { fog } = now.parts;
    const rest = { ...now, parts: { ...now.parts, fog: undefined } };
    let copy: SharedCopy<Snapshot>;
    try {
      copy = this.last = new SharedCopy<Snapshot>(rest, this.last, rules.frozen);
    } catch {
      // A cycle. This names it if it is in the state, and copies it if it is in an event.
      const whole = copySnapshot(now, rules);
      return () => whole;
    }
    // Likewise an event may hold an instance, but the state may not.
    if (copy.hasInstance) copySnapshot(now, rules);
    return () => {
      const kept = copy.read();
      return { ...kept, parts: { ...kept.parts, fog } };
    };
  }
}
