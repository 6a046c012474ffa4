import type { AnyEvent } from '../model/any-game.js';
import type { Id } from '../model/game.js';
import type { Refusal } from '../model/inputs.js';
import type { Patch } from './patch.js';

// What a table and a seat say to each other. Any message may be lost, repeated or late, so each says
// where it belongs. A table's hold no clock and no chance, so that they cannot give a secret away.

/** Every message has it under the key `roundkeeper`. */
export const PROTOCOL = 1;

/** The longest message that a table reads, in characters. */
export const MOST_TEXT = 65_536;

/** One item of a side's history, which only grows. Its number is its index. */
export interface Step {
  /** `also` lists further actors that get the same request, each with the next id. */
  events?: (AnyEvent & { also?: Id[] })[];
  /** From the view of the step before, as `baseOf` gives it. */
  patch?: Patch;
  /** An undo, a redo or a rewind: it takes these steps' events out of the log, or puts them back. */
  drop?: number[];
  restore?: number[];
  /** In a film: its events are not shown, but later steps build on it. */
  undone?: true;
}

/** Inputs of one type, actor and feat. A declaration that has only a target is `[target]`. */
export interface MenuGroup {
  type: string;
  actor: Id;
  feat?: string | undefined;
  items: (Record<string, unknown> | [unknown])[];
  /** By the index of the item. */
  refusals?: Record<number, Refusal>;
}

/** What holds at the end of a side's history, and is no part of it. */
export interface Standing {
  /** The countdowns of the view's requests, in their order. */
  clocks?: { ticksLeft?: number | undefined; bankLeft?: number | undefined }[] | undefined;
  /** Whose input would be undone, or redone. */
  undo?: Id | undefined;
  redo?: Id | undefined;
  others: { side: Id; connected: boolean }[];
}

/** How often the table has been reopened, and how often the side's standing or menu has changed since. */
export type Stamp = [opened: number, serial: number];

export const isLater = (a: Stamp, b: Stamp): boolean => (a[0] - b[0] || a[1] - b[1]) > 0;

export interface Answer {
  id: string;
  refusal?: Refusal | undefined;
  note?: unknown;
}

export interface News {
  type: 'news';
  /** The number of the first of `steps`. */
  from: number;
  steps: Step[];
  /** A hash of the history up to the last of them. */
  tag: string;
  stamp: Stamp;
  /** Left out if the seat has it. */
  standing?: Standing;
  /** A pair stands for a run of groups in the menu at serial `since`. Left out if it is that menu. */
  menu?: (MenuGroup | [start: number, count: number])[];
  since?: number;
  /** For a seat that has no stamp. */
  welcome?: {
    /** A new seat presents from this step. */
    start: number;
    version: number;
    actors?: readonly Id[] | undefined;
    /** A seat whose history has this tag has it from another table, and must forget it. */
    replaces?: string | undefined;
  };
  answers?: Answer[];
}

export type FromTable = { type: 'greeting' } | { type: 'bye'; opened: number } | News;

/** A seat's place. It is sent at each heartbeat. */
export interface Hello {
  type: 'hello';
  /** How many steps it has. */
  have: number;
  tag: string;
  stamp?: Stamp | undefined;
}

export interface Ask {
  type: 'send' | 'look' | 'undo' | 'redo';
  /** Names the seat, which may come back over another channel. The table never repeats it. */
  seat: string;
  /** Rises with each of the seat's asks. */
  count: number;
  /** What the answer is to be called. */
  id: string;
  /** Only the table that was opened so often may judge it, since a refusal is not stored. */
  opened: number;
  /** How many steps the player had been shown. */
  shown: number;
  input?: unknown;
  /** Which of several equal entries of the menu it is. */
  twin?: number;
}

export type FromSeat = Hello | Ask | { type: 'leave' };

/** Tells texts apart. It is no defence against forgery. */
export function hashOf(text: string): string {
  let [a, b] = [0x811c9dc5, text.length];
  for (let at = 0; at < text.length; at++) {
    a = Math.imul(a ^ text.charCodeAt(at), 0x01000193);
    b = Math.imul(b ^ (b >>> 15) ^ a, 0x2c1b3c6d);
  }
  return (a >>> 0).toString(36) + (b >>> 0).toString(36);
}
