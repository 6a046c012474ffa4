import type {
  Actor1,
  Cause1,
  Effect1,
  Head1,
  Mark1,
  Position1,
  Prompt1,
  Recording1,
  Task1,
  Turn1,
} from './format-1.js';

// What format 2 adds to format 1. Each field is left out while a game does not use it, so a later
// feature can add one without a new format, and without changing any other game's checksum.

type Id = string | number;

/** Keys and indices, from the root of some data down. */
export type Path2 = (string | number)[];

/** Where an object stands in a save or an input, and where the same object is in the battle. */
export type Anchor2 = [inDocument: Path2, inBattle: Path2];

/** The place of an actor that left before its turn came. */
export interface Vacancy2 {
  actor: Id;
  /** The index in `turns` of the turn behind it. */
  before: number;
  was: 'ordered' | 'pinned' | 'delayed' | 'open';
  group: number | undefined;
}

/** An edit that waits for the order to be worked out. */
export interface EarlyEdit2 {
  edit:
    | 'actNext'
    | 'delayTurn'
    | 'delayBefore'
    | 'reverseSides'
    | 'swap'
    | 'extraTurn'
    | 'setInitiative'
    | 'rescore'
    | 'passLead';
  id?: Id | undefined;
  other?: Id | undefined;
  score?: number | readonly number[] | undefined;
}

export interface Guard2 {
  weight: number;
  depth: number;
  /** The id and depth of each pending action that has one. */
  depths: [number, number][];
}

export interface Task2 extends Task1 {
  /** The stage in or for which it was queued. */
  queuedIn: string | undefined;
  /** The resources that retracting it gives back. */
  refund: Record<string, number> | undefined;
}

export interface Prompt2 extends Prompt1<Task2> {
  /** Ticks on its own countdown. */
  elapsed: number | undefined;
  bonus: number | undefined;
}

export interface Turn2 extends Turn1 {
  group: number | undefined;
  pool: readonly Id[] | undefined;
  /** It has played the one action that it may. */
  used: true | undefined;
}

export interface Effect2 extends Omit<Effect1, 'until'> {
  until?: {
    at: 'turnStart' | 'turnEnd' | 'roundEnd' | 'stageEnd';
    of?: Id;
    count?: number;
    stage?: string;
  };
}

export interface Stages2 {
  /** The last stage that has begun in this round, and whether it has yet to end. */
  last: string | undefined;
  inProgress: boolean;
  /** How often stages have been played again in this round. */
  repeats: number | undefined;
  orders: { stage: string; orderedBy: string; order: unknown }[];
}

/** What one side has been told under fog. Pairs are an actor and its side. */
export interface Sight2 {
  side: Id;
  known: readonly (readonly [Id, Id])[];
  departed: [Id, Id][];
  turns: Id[];
  actions: Omit<Cause1, 'actor'>[];
  effects: Omit<Effect2, 'since'>[];
  /** Other sides' actors that it takes to be asked, each with a name for the question. */
  asked?: [Id, string][] | undefined;
  /** Of the turns that are open together, the one in which it last saw an action. */
  acting?: Id | undefined;
}

export interface Beat2 {
  listed: Cause1[];
  pending: Task2[];
  started: Task2[];
}

export interface Actor2 extends Actor1<Task2> {
  /** Its rank in each stage but the one in progress. */
  ranks: readonly [string, unknown][] | undefined;
  bonus: number | undefined;
  laterBonus: number | undefined;
  takesTurns: false | undefined;
  /** What is left of each resource that it has used. */
  resources: Record<string, number> | undefined;
}

export interface Position2 extends Omit<Position1, 'effects'> {
  actors: Actor2[];
  turns: Turn2[];
  open: Turn2[];
  parked: Turn2[];
  current: Task2 | undefined;
  agenda: (Task2 | Prompt2)[];
  spawned: (Task2 | Prompt2)[];
  urgent: (Task2 | Prompt2)[];
  later: (Task2 | Prompt2)[];
  effects: Effect2[];
  stages: Stages2 | undefined;
  beat: Beat2 | undefined;
  fog: Sight2[] | undefined;
  /** Under a lineup with picks, those who have been picked. */
  picked: Id[] | undefined;
  /** Those who may take a commit back, each with the ticks that it had used. */
  ready: [Id, number][] | undefined;
  /** The ticks that each side has drawn from its bank. */
  banks: [Id, number][] | undefined;
  /** The id and side of each actor that left in this round, if the rules need them. */
  departed: [Id, Id][] | undefined;
  corrections: readonly string[] | undefined;
  vacancies: Vacancy2[] | undefined;
  edits: EarlyEdit2[] | undefined;
  guard: Guard2 | undefined;
  /** A rule has called for the round's end. */
  cutShort: true | undefined;
}

/** Something that happened to a battle in a waiting feat: an input, or a fork's new dice and side. */
export type WaitEntry2<Input> =
  | (Entry2<Input> & {
      /** The choice or offer that it answered. */
      asked?: { prompt?: string; options: readonly unknown[] } | undefined;
    })
  | { at: number; cues: number; seed: Id; side?: Id | undefined };

/** The way from the start of a waiting feat, which is what the rest of the save holds, to the present. */
export interface Wait2<Input> {
  inputs: WaitEntry2<Input>[];
  at: number;
  /** How many cues feats have given on the way. */
  cues: number;
  /** A request is open at its end. */
  asks: boolean;
  events: Position1['events'];
  heard: number;
}

export interface Mark2 extends Mark1 {
  /** As in a `Wait2`, for a mark in the middle of a waiting feat. */
  cues?: number | undefined;
}

export interface Head2<Input> extends Head1 {
  wait: Wait2<Input> | undefined;
  /** Each group lists places that hold one and the same object. */
  shared: Path2[][] | undefined;
  /** Objects of a state that went through a codec, which actions, effects or cards refer to. */
  anchors: Anchor2[] | undefined;
}

export interface Entry2<Input> {
  at: number;
  input: Input;
  /** Objects of the battle that its action refers to. */
  anchors?: Anchor2[] | undefined;
  /** It stands for this many calls of `tick` in a row. */
  calls?: number | undefined;
}

export interface Recording2<Save, Input> extends Recording1<Save, Input> {
  inputs: Entry2<Input>[];
  end: Mark2;
}
