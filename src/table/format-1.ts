import type { Mark, RecordedInput } from '../format/current.js';
import type { Id } from '../model/game.js';
import type { SavedBattle } from '../model/saves.js';
import type { Patch } from '../seat/patch.js';
import type { Step } from '../seat/protocol.js';

// What a table stores, field by field.

export const TABLE_FORMAT = 1;

/** Keeps so many items of a list, and adds these. */
export type Tail<T> = [keep: number, items: T[]];

export type Head = {
  format: number;
  /** How often the table has been reopened. */
  opened: number;
  /** The tag of the last frame that belongs to it. */
  last: string;
  undo: boolean;
  record: boolean;
  /** The sides that have sat. */
  sat: Id[];
};

/** Frames form a chain by their tags, so a reader finds its way past repeated and surplus ones. */
export type Frame = {
  format: number;
  /** A hash of all its other fields. */
  tag: string;
  /** The tag of the frame before, or `''`. */
  after: string;
  entries: Entry[];
  /** What has changed in the battle's save, so that a large map is written only once. */
  save?: Patch;
  /** What has changed in the recording. A `start` begins a new one. */
  recording?: { start?: SavedBattle; inputs: Tail<RecordedInput>; rounds: Tail<Mark> };
};

/** Which seat sent an input, and its count there. */
export type Sender = [seat: string, count: number];

/** A step of one side's. */
export interface StepEntry {
  side: Id;
  step: Step;
  /** The battle's position after it, which no seat is told. */
  at: number;
  /** The same for each step that it restores. */
  restoredAt?: number[];
  /** Earlier questions are void. After a `'jump'`, a new seat also presents from here. */
  back?: 'undo' | 'jump';
}

/** An input, an undo or a redo of one side's. Only an input has an `actor`. */
export interface InputEntry {
  side: Id;
  actor?: Id;
  by?: Sender;
}

/** Positions after `after` are now `by` less, but no less than that. */
export interface ShiftEntry {
  after: number;
  by: number;
}

/** All that changes a story is an entry, so that stored entries build it again. */
export type Entry = StepEntry | InputEntry | ShiftEntry;
