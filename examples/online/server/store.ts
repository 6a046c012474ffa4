import type { Side } from '../protocol.js';

/** A match is forgotten this long after a room last held it. */
export const KEEP_SECONDS = 3600;

/** The hash of each player's token. A match that was made for a link lacks blue until a friend comes. */
export type Seats = Partial<Record<Side, string>>;

/** A match, all as text: how it started, and what its table has saved since. */
export interface Kept {
  start: string;
  head?: string;
  frames: string[];
}

/** `taken` if another room has claimed the match since, and `gone` if the store no longer has it. */
export type Outcome = 'kept' | 'taken' | 'gone';

/** One room's hold on a match. Unless the outcome is `kept`, nothing was written. */
export interface Claim extends Kept {
  seats: Seats;
  /** Appends the frames, and replaces the head. */
  save(head: string, frames: string[]): Promise<Outcome>;
  /** Puts off the match's expiry. */
  renew(): Promise<Outcome>;
}

/** Where matches live. A room only borrows one, so any room on any process can take it over. */
export interface Store {
  create(match: string, seats: Seats, start: string): Promise<void>;
  find(match: string): Promise<{ seats: Seats; start: string } | undefined>;
  /** Gives blue to this hash, unless somebody has it. */
  offerBlue(match: string, hash: string): Promise<void>;
  /** Takes the match from whichever room had it. */
  claim(match: string): Promise<Claim | undefined>;
}

/** For a single process: matches outlive their rooms, but not the server. */
export function memoryStore(): Store {
  const matches = new Map<string, Kept & { seats: Seats; claim: number; expiry: NodeJS.Timeout }>();
  return {
    create(match, seats, start) {
      const expiry = setTimeout(() => matches.delete(match), KEEP_SECONDS * 1000).unref();
      matches.set(match, { seats, start, frames: [], claim: 0, expiry });
      return Promise.resolve();
    },
    find: (match) => Promise.resolve(matches.get(match)),
    offerBlue(match, hash) {
      const kept = matches.get(match);
      if (kept) kept.seats = { blue: hash, ...kept.seats };
      return Promise.resolve();
    },
    claim(match) {
      const kept = matches.get(match);
      if (!kept) return Promise.resolve(undefined);
      const claim = ++kept.claim;
      const save = (head = kept.head, frames: string[] = []): Promise<Outcome> => {
        if (!matches.has(match)) return Promise.resolve('gone');
        if (kept.claim !== claim) return Promise.resolve('taken');
        kept.frames.push(...frames);
        kept.head = head;
        kept.expiry.refresh();
        return Promise.resolve('kept');
      };
      return Promise.resolve({ ...kept, frames: [...kept.frames], save, renew: () => save() });
    },
  };
}
