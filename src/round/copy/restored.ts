import type { Machine } from '../machine.js';

/** A part's public data, but for the fields named. */
type DataOf<Part, Except extends keyof NonNullable<Part> = never> = Fields<
  Omit<NonNullable<Part>, Except>
>;
type Fields<T> = { [K in keyof T as T[K] extends (...args: never[]) => unknown ? never : K]: T[K] };

/**
 * What a copy sets on each part. A new public field is a compile error in `read.ts` until it is
 * read there or named here. Those named are lists that `read.ts` fills, unless a comment says more.
 */
interface PartsData {
  // Orders are opened on their saved data, and the stage in progress says which is in use.
  round: DataOf<Machine['round'], 'stage' | 'order' | 'ownOrder' | 'mode'>;
  stages: DataOf<Machine['stages'], 'list' | 'orders' | 'current'>;
  beats: DataOf<Machine['beats']>;
  roster: DataOf<Machine['roster'], 'list' | 'revision'>;
  turns: DataOf<Machine['turns'], 'coming' | 'open' | 'parked'>;
  planning: DataOf<Machine['planning'], 'due' | 'parked' | 'isSecret'>;
  queue: DataOf<
    Machine['queue'],
    'agenda' | 'followUps' | 'performed' | 'levels' | 'scheduled' | 'nextBeat'
  >;
  // Feats that wait come back by running again.
  frames: DataOf<Machine['frames'], 'waiting' | 'outermost' | 'inWait'>;
  requests: DataOf<Machine['requests'], 'open' | 'pick'>;
  effects: DataOf<Machine['effects'], 'byId' | 'any' | 'revision'>;
  // These last only for a step, or belong to whoever is watching.
  guard: DataOf<Machine['guard'], 'addedWork'>;
  journal: DataOf<
    Machine['journal'],
    'stepBegan' | 'takenByDriver' | 'wanted' | 'featCues' | 'error'
  >;
}

/** What a copy starts afresh, or gets from its constructor. `waits` comes back by running the feat again. */
type Fresh = Pick<
  Machine,
  | 'rules'
  | 'corrections'
  | 'corrects'
  | 'state'
  | 'dice'
  | 'barriers'
  | 'spares'
  | 'observers'
  | 'checkpoint'
  | 'actions'
  | 'hooks'
  | 'waits'
  | 'triggers'
  | 'resources'
  | 'pools'
  | 'notices'
  | 'fog'
  | 'calls'
  | 'ctx'
  | 'scoreCtx'
  | 'queryCtx'
>;

/** A new part of the machine is a compile error here until it is in `PartsData` or `Fresh`. */
export type Restored = Pick<PartsData, Exclude<keyof Machine, keyof Fresh>>;
