import type { EntryIn, NameIn } from './features.js';
import type { ActorAction, ActorOf, GameTypes, Id } from './game.js';

/**
 * How many options are to be picked. Both numbers shrink to the number of options.
 * @category Context
 */
export interface PickCount {
  /** The fewest to pick. Default: 1. */
  min?: number;
  /** The most to pick. Default: the larger of 1 and `min`. */
  max?: number;
}

/**
 * A request that a waiting feat opened. Answer it with `battle.choose`. Switch on `prompt` for the
 * type of its options.
 * @category Battle
 */
export type ChoiceRequest<G extends GameTypes = GameTypes> = {
  [Prompt in NameIn<G, 'choice'>]: {
    /** Send it with an input to `apply`, so that a late answer is refused as `stale`. */
    id: number;
    /** Answer with `choose`. */
    kind: 'choose';
    /** Who chooses. */
    actor: ActorOf<G>;
    /** Who must answer. */
    side: Id;
    /** What is being chosen. */
    prompt: Prompt;
    /** What may be picked. */
    options: EntryIn<G, 'choice', Prompt>[];
    /** The fewest that must be picked. */
    min: number;
    /** The most that may be picked. */
    max: number;
    /** Ticks until it times out, if the rules set a `deadline`. */
    ticksLeft?: number;
    /** Ticks in its side's bank, if the deadline has one. They run once `ticksLeft` is 0. */
    bankLeft?: number;
    /** The action that waits. */
    cause?: ActorAction<G>;
  };
}[NameIn<G, 'choice'>];

/** What a `chosen` event carries. */
export type Chosen<G extends GameTypes> = {
  [Prompt in NameIn<G, 'choice'>]: {
    actor: ActorOf<G>;
    side: Id;
    prompt: Prompt;
    indices: number[];
    picked: EntryIn<G, 'choice', Prompt>[];
  };
}[NameIn<G, 'choice'>];
