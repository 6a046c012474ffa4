import type { Score } from '../model/context.js';
import { copyLoosely } from '../model/data.js';
import type { ActorOf, CardOf, Effect, GameTypes, Id } from '../model/game.js';
import type { Actor, BattleRecord } from '../model/record.js';
import type { Deck } from '../piles/deck.js';
import { budgetLeft, planOf } from '../round/planning.js';

/** What anyone may know of an actor. */
export interface ActorStatus<G extends GameTypes = GameTypes> {
  /** Its id. */
  id: ActorOf<G>;
  /** Its side. */
  side: Id;
  /** Its latest score, under `byInitiative`. */
  initiative?: Score;
  /** Its present charge, under `byCharge`. */
  charge?: number;
  /** Whether it has finished declaring. */
  committed: boolean;
  /** Whether its turn has come in the present round, or between rounds in the last one. */
  hasActed: boolean;
  /** Whether its next turn will be skipped. */
  willSkip: boolean;
  /** Whether it has timed out since its last input. */
  timedOut: boolean;
  /** The effects that it bears, oldest first. */
  effects: Effect<G>[];
}

/**
 * A copy of all that the battle knows of an actor, secrets included.
 * @category Battle
 */
export interface ActorInfo<G extends GameTypes = GameTypes> extends ActorStatus<G> {
  /** What is left of its budget; `Infinity` if the rules set none. */
  budget: number;
  /** Its cards, if it has a deck. */
  deck?: Deck<CardOf<G>>;
}

export function actorStatus(b: BattleRecord, actor: Actor): ActorStatus {
  return {
    id: actor.id,
    side: actor.side,
    ...copyLoosely(b.order.describe?.(actor)),
    committed: planOf(actor).committed,
    hasActed: b.round > 0 && actor.played === b.round,
    willSkip: actor.skip,
    timedOut: actor.timedOut === true,
    effects: Array.from(actor.effects ?? [], ({ effect }) => copyLoosely(effect)),
  };
}

export const actorInfo = (b: BattleRecord, actor: Actor): ActorInfo => ({
  ...actorStatus(b, actor),
  budget: budgetLeft(b, actor),
  deck: copyLoosely(actor.deck),
});
