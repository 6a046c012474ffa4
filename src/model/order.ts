import type { Score, ScoreContext } from './context.js';
import type { GameTypes, Id } from './game.js';
import type { Actor, BattleRecord, Turn } from './record.js';
import type { Planning } from './rules.js';
import type { Shape } from './shape.js';

/**
 * Decides who acts when. Get one from `byInitiative`, `bySides` or `byCharge`.
 * @category Order
 */
export interface Order<G extends GameTypes = GameTypes> {
  /** The function that made it. */
  readonly name: string;
  /** For the compiler only: ties the order to one game. */
  readonly __game?: (ctx: ScoreContext<G>) => void;
}

/** An `Order` from the inside. It is shared by battles, so it holds no data of theirs. */
export interface Strategy {
  name: string;
  /** Starts on a battle, afresh or from what its `Ordering` saved. */
  open(b: BattleRecord, saved?: unknown): Ordering;
  /** The shapes of that saved data and of an actor's `rank`, for checking a save. */
  shapes(): { saved: Shape; rank: Shape };
  /** Throws for a planning mode that it cannot serve. */
  allow?(planning: Planning): void;
}

/** A strategy at work in one battle. An edit that it lacks has no meaning under it. */
export interface Ordering {
  readonly name: string;
  /** Under `'onTurn'`: a side's turns open `'together'`, or the side `'picks'` who goes. */
  readonly sides?: 'together' | 'picks';
  /** Turns come from a clock, so they have no places to exchange, and time is its own. */
  readonly timeline?: boolean;
  /** Fills the turn list for a new round. */
  deal(): void;
  /** Sorts again a round that an edit had dealt before the secret declarations were in. */
  redeal?(): void;
  /** Finds a newcomer its turn in a dealt round. Returns `false` if its place has passed. */
  join(actor: Actor, wantsTurn: boolean): boolean;
  /** Told of every actor that enters, in a round or not. */
  enter?(actor: Actor): void;
  turnStarted?(turn: Turn): void;
  turnEnded?(turn: Turn): void;
  /** With the turn list empty: moves time on, at most to `limit`. `false` at the round's end. */
  advance?(limit: number): boolean;
  /** Brings an actor's coming turn into the turn list now. */
  pull?(actor: Actor): Turn | undefined;
  /** These three return whether the coming turns changed. */
  rescore?(actor?: Actor): boolean;
  setScore?(actor: Actor, score: Score): boolean;
  reverse?(): boolean;
  passLead?(side: Id): void;
  describe?(actor: Actor): { initiative?: Score; charge?: number };
  /** Plain data that later play does not change. */
  save(): unknown;
}
