import type { Planning } from '../model/stages.js';

/** Who chooses when. The machine asks a mode what to do, and never tests for one by name. */
export interface PlanningMode {
  readonly name: Planning;
  /** Actors declare between rounds. Nobody is asked to, so nobody commits. */
  readonly betweenRounds?: true;
  /** Actors are asked in their turns, and each action plays as soon as it is declared. */
  readonly playsAtOnce?: true;
  /** Other sides do not see what is declared, and the order is worked out once all is in. */
  readonly secret?: true;
  /** Actors are asked in a phase of their own, ahead of the turns. */
  readonly ahead?: {
    /** Everyone is asked at once, rather than one after another. */
    readonly together: boolean;
    /** Who declares, in order. */
    planners<A>(host: PlanningHost<A>): A[];
    /** Ahead of whom a newcomer declares. Nobody: it declares last. */
    newcomerPrecedes<A>(host: PlanningHost<A>, newcomer: A): A | undefined;
  };
}

/** What a mode may know of a battle. `A` is an actor. */
export interface PlanningHost<A> {
  /** The initiative list. */
  actors(): A[];
  /** Who has a regular turn to come, in the order of play. */
  orderOfPlay(): A[];
  /** Whose turn comes just before this actor's. */
  playsBefore(actor: A): A | undefined;
}
