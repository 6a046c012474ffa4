import type { BattleEvent } from './events.js';
import type { Action, Effect, Id } from './game.js';
import type { Actor, BattleRecord, Prompt, Task, Turn } from './record.js';

// The record without its links: lists become arrays, and actors are named by id.
// This is the body of save format 1, so a change here needs a new format and a migration.

/** The fields that are carried over as they are. */
export const BATTLE_FIELDS = [
  'round',
  'time',
  'stage',
  'dealt',
  'ending',
  'lastAction',
  'lastEffect',
  'lastRequest',
  'lastActor',
  'lastTurn',
  'moment',
  'stalled',
] as const;

/** Names an actor. One that has left is not in `actors`, so `left` gives its side. */
export interface ActorRef {
  actor: Id;
  left?: Id | undefined;
}

export type TaskData = ActorRef &
  Pick<Task, 'kind' | 'id' | 'action' | 'cause' | 'source' | 'cost' | 'credit' | 'stage' | 'due'>;

export type PromptData = ActorRef &
  Pick<
    Prompt,
    'kind' | 'id' | 'cause' | 'options' | 'begun' | 'request' | 'spent' | 'committed' | 'auto'
  > & {
    actions: TaskData[];
  };

export type PendingData = TaskData | PromptData;

export type TurnData = ActorRef &
  Pick<Turn, 'stage' | 'serial' | 'pinned' | 'dealt' | 'extra' | 'cut' | 'request' | 'elapsed'> & {
    active: boolean;
    done?: Action[] | undefined;
  };

export type ActorData = Pick<
  Actor,
  | 'id'
  | 'side'
  | 'serial'
  | 'rank'
  | 'played'
  | 'skip'
  | 'timedOut'
  | 'secretId'
  | 'clock'
  | 'deck'
  | 'spent'
  | 'committed'
  | 'auto'
> & { actions: TaskData[] };

export interface Snapshot extends Pick<BattleRecord, (typeof BATTLE_FIELDS)[number]> {
  result?: unknown;
  random: readonly number[];
  order: unknown;
  actors: ActorData[];
  acted: Id[];
  turns: TurnData[];
  open: TurnData[];
  parked: TurnData[];
  current?: TaskData | undefined;
  agenda: PendingData[];
  spawned: PendingData[];
  urgent: PendingData[];
  later: PendingData[];
  effects: (Effect & { since: number })[];
  /** Those that no driver has taken, and how many of them listeners have heard. */
  events: BattleEvent[];
  heard: number;
}
