import { call } from '../model/calls.js';
import { isId, need } from '../model/checks.js';
import { copyLoosely } from '../model/data.js';
import { HEAR_ALL, type BattleEvent } from '../model/events.js';
import type {
  ActorAction,
  ActorOf,
  BattleRequest,
  CardOf,
  GameTypes,
  Given,
  Id,
  QueuedAction,
} from '../model/game.js';
import type { Actor, BattleRecord } from '../model/record.js';
import { budgetLeft } from '../round/planning.js';
import { queuedBy } from '../round/queue.js';
import { describeRequest } from '../round/requests.js';
import { activeOf, currentActionOf, phaseOf } from '../round/status.js';
import { actorStatus, type ActorStatus } from './actor-info.js';

/**
 * What one side may know of an actor.
 * @category Online play
 */
export interface ActorView<G extends GameTypes = GameTypes> extends ActorStatus<G> {
  /** Its action list. Left out for other sides under `'simultaneous'` planning. */
  queued?: QueuedAction<G>[];
  /** What is left of its budget, if the rules set one. For its own side only. */
  budget?: number;
  /** Its deck, if it has one. */
  cards?: {
    /** How many are left to draw. */
    draw: number;
    /** How many are in hand or reserved: one number, which declaring does not change. */
    held: number;
    /** For its own side only. */
    hand?: CardOf<G>[];
    /** For its own side only. */
    reserved?: CardOf<G>[];
    /** Face up. */
    discard: CardOf<G>[];
    /** Face up. */
    removed: CardOf<G>[];
  };
}

/**
 * A battle as one side may see it: a detached copy, enough to draw it or to join in mid-turn.
 * @category Online play
 */
export interface BattleView<G extends GameTypes = GameTypes> {
  /** Whose view it is. */
  side: Id;
  /** What the `view` rule gives, or else the whole state. */
  state: Given<G, 'view', G['state']>;
  /** As on `Battle`. */
  round: number;
  /** As `ctx.time`. */
  time: number;
  /** As on `Battle`. */
  phase: 'idle' | 'planning' | 'playing' | 'over';
  /** As on `Battle`. */
  active?: ActorOf<G> | undefined;
  /** As on `Battle`. */
  currentAction?: ActorAction<G> | undefined;
  /** As on `Battle`. */
  result?: Given<G, 'result'> | undefined;
  /** The initiative list. */
  actors: ActorView<G>[];
  /** The turn list: who has yet to start or resume a turn in this round, in order. */
  order: ActorOf<G>[];
  /** Every open request. Another side's offer has empty `options` and no `cause`. */
  requests: BattleRequest<G>[];
}

export function view(b: BattleRecord, side: Id): BattleView {
  need(isId(side), 'side', 'a string or a number', side);
  const trim = b.rules.view;
  return copyLoosely({
    side,
    state: trim ? call(b, 'view', undefined, undefined, () => trim(b.state, side)) : b.state,
    round: b.round,
    time: b.time,
    phase: phaseOf(b),
    active: activeOf(b),
    currentAction: currentActionOf(b),
    result: b.result,
    actors: b.actors.toArray().map((actor) => actorView(b, actor, actor.side === side)),
    order: b.turns.toArray().map((turn) => turn.actor.id),
    requests: Array.from(b.requests, (waiter) => requestView(describeRequest(b, waiter), side)),
  });
}

function actorView(b: BattleRecord, actor: Actor, own: boolean): ActorView {
  const seen: ActorView = actorStatus(b, actor);
  if (own || b.rules.planning !== 'simultaneous') seen.queued = queuedBy(actor);
  if (own && b.rules.budget !== undefined) seen.budget = budgetLeft(b, actor);
  // Clearing the mark would show that it has declared something.
  if (!own && actor.timedOut) seen.timedOut = true;
  if (actor.deck) {
    const { draw, hand, reserved, discard, removed } = actor.deck;
    const held = hand.length + reserved.length;
    seen.cards = { draw: draw.length, held, discard, removed, ...(own && { hand, reserved }) };
  }
  return seen;
}

function requestView<T extends BattleRequest>(request: T, side: Id): T {
  if (request.side === side) return request;
  const { cause, ...open } = request;
  return (request.kind === 'react' ? { ...open, options: [] } : open) as unknown as T;
}

/** Judges by the event alone, as the battle may have moved on by the time it is sent. */
export function viewEvent(b: BattleRecord, event: BattleEvent, side: Id): BattleEvent | undefined {
  need(isId(side), 'side', 'a string or a number', side);
  if (event.type === 'request') return copyLoosely(requestView(event, side));
  if (event.type === 'declared' || event.type === 'actionDropped') {
    const attempted =
      event.type === 'actionDropped' && (event.reason === 'fizzled' || event.reason === 'failed');
    if (b.rules.planning === 'simultaneous' && event.side !== side && !attempted) return;
  }
  // The revision of a `change` counts secret inputs too.
  return Object.hasOwn(HEAR_ALL, event.type) ? copyLoosely(event) : undefined;
}
