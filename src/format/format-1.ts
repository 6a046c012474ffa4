// Save format 1, field by field. Saves of it are in users' hands, and recordings hold checksums
// over these names, so this file never changes. It imports nothing: the live records are free to.

type Id = string | number;

export interface Action1 {
  feat: string;
  card?: Id | readonly Id[];
  [field: string]: unknown;
}

export interface Cause1 {
  id: number;
  actor: Id;
  action: Action1;
}

/** Names an actor. One that has left is not in `actors`, so `left` gives its side. */
export interface ActorRef1 {
  actor: Id;
  left: Id | undefined;
}

export interface Task1 extends ActorRef1 {
  kind: 'action';
  id: number;
  action: Action1;
  cause: Cause1 | undefined;
  source: 'input' | 'ai' | 'rules';
  cost: number;
  credit: number;
  stage: 'queued' | 'prepared' | 'started' | 'ended';
  due: number;
}

export interface Plan1<Task> {
  actions: Task[];
  spent: number;
  committed: boolean;
  auto: boolean;
}

export interface Prompt1<Task = Task1> extends ActorRef1, Plan1<Task> {
  kind: 'offer' | 'ask';
  id: number;
  cause: Cause1 | undefined;
  options: Action1[];
  begun: boolean;
  request: number;
}

/** A turn; or, at stage `'plan'`, an actor that has yet to declare ahead of play. */
export interface Turn1 extends ActorRef1 {
  stage: 'plan' | 'fresh' | 'starting' | 'running' | 'ending';
  serial: number;
  pinned: boolean;
  dealt: boolean;
  extra: boolean;
  cut: boolean;
  /** On a fresh turn, this is its side's pick. */
  request: number;
  elapsed: number;
  done: Action1[] | undefined;
  active: boolean;
}

export interface Card1 {
  id: Id;
  feat?: string;
}

export type Deck1 = Record<'draw' | 'hand' | 'reserved' | 'discard' | 'removed', Card1[]>;

export interface Actor1<Task = Task1> extends Plan1<Task> {
  id: Id;
  side: Id;
  serial: number;
  rank: unknown;
  played: number;
  skip: boolean;
  timedOut: boolean | 'secret';
  secretId: number;
  clock: { elapsed: number; turn: number } | undefined;
  deck: Deck1 | undefined;
}

export interface Effect1 {
  id: number;
  kind: string;
  on: Id;
  source?: Id;
  data?: unknown;
  until?: { at: 'turnStart' | 'turnEnd' | 'roundEnd'; of?: Id; count?: number };
  endsWithSource?: boolean;
  since: number;
}

/** All of a battle but its state. */
export interface Position1 {
  round: number;
  time: number;
  /** `'opening'` lasts for less than a step, so no save has it. */
  stage: 'idle' | 'opening' | 'planning' | 'playing' | 'closing' | 'over';
  dealt: boolean;
  ending: boolean;
  result: unknown;
  random: readonly number[];
  order: unknown;
  actors: Actor1[];
  acted: Id[];
  turns: Turn1[];
  open: Turn1[];
  parked: Turn1[];
  current: Task1 | undefined;
  agenda: (Task1 | Prompt1)[];
  spawned: (Task1 | Prompt1)[];
  urgent: (Task1 | Prompt1)[];
  later: (Task1 | Prompt1)[];
  effects: Effect1[];
  lastAction: number;
  lastEffect: number;
  lastRequest: number;
  lastActor: number;
  lastTurn: number;
  moment: number;
  stalled: number;
  events: { type: string; round: number }[];
  heard: number;
}

/** What a save has beside its position. */
export interface Head1 {
  format: number;
  version: number;
  planning: string;
  orderedBy: string;
  state: unknown;
}

/** A point in a battle, and what the battle was there. */
export interface Mark1 {
  at: number;
  round: number;
  checksum: string;
}

export interface Recording1<Save, Input> {
  format: number;
  start: Save;
  /** Whom the inputs name. Rules may summon anyone, so the start alone cannot vouch for them. */
  actors: Id[];
  inputs: { at: number; input: Input }[];
  /** One for each round's end. */
  rounds: Mark1[];
  end: Mark1;
}
