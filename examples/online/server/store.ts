import type { Side } from '../protocol.js';

/** A duel is forgotten this long after its last save. */
export const KEEP_SECONDS = 3600;

/** The hash of each side's token. */
export type Seats = Record<Side, string>;

/** Where duels live. A room only borrows one, so any room on any process can take it over. */
export interface Store {
  create(duel: string, seats: Seats, save: string): Promise<void>;
  seats(duel: string): Promise<Seats | undefined>;
  /** Takes the duel from whichever room had it. */
  claim(duel: string): Promise<{ claim: number; save: string } | undefined>;
  /** Gives `false`, and writes nothing, if the duel has been claimed again or forgotten. */
  save(duel: string, claim: number, save: string): Promise<boolean>;
}

/** For a single process: duels outlive their rooms, but not the server. */
export function memoryStore(): Store {
  const duels = new Map<
    string,
    { seats: Seats; claim: number; save: string; expiry: NodeJS.Timeout }
  >();
  return {
    create(duel, seats, save) {
      const expiry = setTimeout(() => duels.delete(duel), KEEP_SECONDS * 1000).unref();
      duels.set(duel, { seats, claim: 0, save, expiry });
      return Promise.resolve();
    },
    seats: (duel) => Promise.resolve(duels.get(duel)?.seats),
    claim(duel) {
      const kept = duels.get(duel);
      return Promise.resolve(kept && { claim: ++kept.claim, save: kept.save });
    },
    save(duel, claim, save) {
      const kept = duels.get(duel);
      if (kept?.claim !== claim) return Promise.resolve(false);
      kept.save = save;
      kept.expiry.refresh();
      return Promise.resolve(true);
    },
  };
}
