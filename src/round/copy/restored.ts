import type { Machine } from '../machine.js';

/** A part's public data, but for the fields named. */
type DataOf<Part extends keyof Machine, Except extends keyof NonNullable<Machine[Part]> = never> = {
  [
    K in Exclude<keyof NonNullable<Machine[Part]>, Except> as NonNullable<
      Machine[Part]
    >[K] extends (...args: never[]) => unknown
      ? never
      : K
  ]: NonNullable<Machine[Part]>[K];
};

/**
 * What a copy sets on each part. A new public field is a compile error in `read.ts` until it is
 * read there or named here. Those named are lists that `read.ts` fills, unless a comment says more.
 */
interface PartsData {
  // Orders are opened on their saved data, and the stage in progress says which is in use.
  round: DataOf<'round', 'stage' | 'order' | 'ownOrder' | 'mode'>;
  stages: DataOf<'stages', 'list' | 'orders' | 'current'>;
  beats: DataOf<'beats'>;
  roster: DataOf<'roster', 'list' | 'revision'>;
  turns: DataOf<'turns', 'coming' | 'open' | 'parked'>;
  planning: DataOf<'planning', 'due' | 'parked' | 'isSecret'>;
  queue: DataOf<
    'queue',
    'agenda' | 'followUps' | 'performed' | 'levels' | 'scheduled' | 'nextBeat'
  >;
  // Feats that wait come back by running again.
  frames: DataOf<'frames', 'waiting' | 'outermost' | 'inWait'>;
  requests: DataOf<'requests', 'open' | 'pick'>;
  effects: DataOf<'effects', 'byId' | 'any' | 'revision'>;
  // These last only for a step, or belong to whoever is watching.
  guard: DataOf<'guard', 'addedWork'>;
  journal: DataOf<'journal', 'stepBegan' | 'takenByDriver' | 'wanted' | 'featCues' | 'error'>;
}

/** What a copy starts afresh, or gets from its constructor. `waits` comes back by running the feat again. */
type Fresh =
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
  | 'notices'
  | 'fog'
  | 'calls'
  | 'ctx'
  | 'scoreCtx'
  | 'queryCtx';

/** A new part of the machine is a compile error here until it is in `PartsData` or `Fresh`. */
export type Restored = { [Part in Exclude<keyof Machine, Fresh>]: PartsData[Part] };
