import type { Shape } from '../data/shape.js';
import type { Score, ScoreContext } from '../model/context.js';
import type { Action, Id } from '../model/game.js';
import type { PlanningMode } from '../planning/mode.js';

/** The shapes, in a save, of what an order keeps and of an actor's `rank`. */
export interface OrderShapes {
  saved: Shape;
  rank: Shape;
}

/** An `Order` from the inside. It is shared by battles, so it holds no data of theirs. */
export interface Strategy {
  name: 'byInitiative' | 'bySides' | 'byCharge' | 'byLineup' | 'byBeats';
  /** Starts on a battle, afresh or from what its `Ordering` saved. */
  open(host: OrderHost, saved?: unknown): Ordering;
  shapes(): OrderShapes;
  /** Throws for a planning mode that it cannot serve. */
  allow?(planning: PlanningMode): void;
}

/** An actor as an order sees it. */
export interface Contender {
  readonly id: Id;
  readonly side: Id;
  /** Counts up in the order of joining. */
  readonly serial: number;
  readonly gone: boolean;
  readonly takesTurns: boolean;
  /** The order's own plain data. It is replaced, never changed, so copies can share it. */
  rank: unknown;
}

/** A turn as an order sees it. */
export interface Slot {
  readonly actor: Contender;
  readonly state: 'fresh' | 'starting' | 'running' | 'ending';
  readonly pinned: boolean;
  readonly extra: boolean;
  readonly endsEarly: boolean;
  readonly played: Action[] | undefined;
}

/** All that an order can do to a battle. */
export interface OrderHost {
  /** Those who take turns, in the order of the initiative list. */
  actors(): Contender[];
  /** Sorts the initiative list, and returns `actors()`. */
  sortActors(compare: (a: Contender, b: Contender) => number): Contender[];
  /** Moves an actor ahead of those just before it that go later. */
  moveActorUp(actor: Contender, goesLater: (other: Contender) => boolean): void;

  /** An actor that takes turns, by its id. */
  find(id: Id): Contender | undefined;

  /** Whether any turn has started. */
  hasBegun(): boolean;
  hasComingTurns(): boolean;
  /** Whether it has a turn, other than an extra one, that has not ended. */
  hasRegularTurn(actor: Contender): boolean;
  /** Adds a turn at the back that was due in any case. Those of one `group` open together. */
  addTurn(actor: Contender, group?: number): void;
  /** Adds a turn at the back for whichever of these actors their side picks. */
  addPick(pool: readonly Id[]): void;
  /** Adds a turn at the back that could be part of a loop through `rule`. */
  addRepeatTurn(actor: Contender, rule: string): void;
  /** Gives a newcomer a turn ahead of the unpinned turns that go later than it. */
  insertTurn(actor: Contender, goesLater: (turn: Slot) => boolean): void;
  /** Rearranges the unpinned turns. Returns whether any moved. */
  sortTurns(arrange: <T extends Slot>(turns: T[]) => T[]): boolean;
  /** Sends `orderChanged`. */
  announceChange(): void;

  corrects(correction: 'emptySides'): boolean;

  time(): number;
  moveTime(to: number): void;

  /** Runs one of the order's rules. If that throws, the driver will, and this gives nothing. */
  ask<T>(rule: string, actor: Contender | undefined, read: (ctx: ScoreContext) => T): T | undefined;
  /** A random number for breaking ties. A forecast has none to give. */
  drawLot(): number | undefined;
  /** Stops the forecast, since a lot that it could not draw turns out to matter. */
  needsDice(): never;
}

/** A strategy at work in one battle. An edit that it lacks has no meaning under it. */
export interface Ordering {
  readonly name: Strategy['name'];
  /** When actions play at once: a side's turns open `'together'`, or the side `'picks'` who goes. */
  readonly sides?: 'together' | 'picks';
  /** Turns come from a clock, so they have no places to exchange, and time is its own. */
  readonly timeline?: boolean;
  /** An actor may have several regular turns. */
  readonly repeats?: boolean;
  /** All turns open together, and their actions play in beats. */
  readonly beats?: boolean;
  /** `turnEnded` may move the coming turns. */
  readonly sortsAfterTurns?: boolean;
  /** Its stage begins, with the initiative list in the order of joining. */
  resume?(): void;
  /** On a timeline: whether the actor's turn falls within this round, which may have yet to be laid out. */
  isDue?(actor: Contender, laidOut: boolean): boolean;
  /** Fills the turn list for a new round. */
  layOut(): void;
  /** Sorts again a round that an edit had laid out before the secret declarations were in. */
  revise?(): void;
  /** Finds a newcomer its turn in a round that is laid out. `false` if its place has passed. */
  join(actor: Contender, wantsTurn: boolean, keepsScore?: boolean): boolean;
  /** Told when an actor stops or starts taking turns. */
  pauseOrResume?(actor: Contender): void;
  /** Told of every actor that enters, in a round or not. */
  enter?(actor: Contender): void;
  /** Told of an actor that leaves a timeline with its turn still to come. */
  keepPlace?(actor: Contender): void;
  turnStarted?(turn: Slot): void;
  turnEnded?(turn: Slot): void;
  /** With the turn list empty: moves time on, at most to `limit`. `false` at the round's end. */
  advance?(limit: number): boolean;
  /** Brings an actor's next turn into the turn list now, if it can. */
  hurry?(actor: Contender): void;
  /** These three return whether the coming turns changed. */
  rescore?(actor?: Contender): boolean;
  setScore?(actor: Contender, score: Score): boolean;
  reverse?(): boolean;
  passLead?(side: Id): void;
  describe?(actor: Contender): { initiative?: Score; charge?: number };
  /** Plain data that later play does not change. */
  save(): unknown;
}
