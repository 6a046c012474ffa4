import { isId, need } from '../data/checks.js';
import type { AnyEvent, AnyRequest } from '../model/any-game.js';
import type { Id } from '../model/game.js';
import type { ActorView, BattleView } from '../model/views.js';
import { queuedBy } from '../round/actions/queue.js';
import { ALL_EVENTS } from '../round/event-types.js';
import { secrecyOf } from '../round/journal.js';
import type { Machine } from '../round/machine.js';
import { planOf } from '../round/planning/planning.js';
import { budgetLeft, stageFor } from '../round/planning/price.js';
import type { Actor } from '../round/records.js';
import { describeRequest } from '../round/requests/describe.js';
import { actorStatus } from './actor-info.js';
import { detached } from './detached.js';
import { throughFog, verdictOn } from './fogged.js';
import { activeOf, currentActionOf, phaseOf } from './status.js';

export function view(m: Machine, side: Id): BattleView {
  need(isId(side), 'side', 'a string or a number', side);
  const trim = m.rules.view;
  const whole: BattleView = {
    side,
    state: trim
      ? m.calls.call('view', undefined, undefined, () => trim(m.state, side, m.queryCtx))
      : m.state,
    round: m.round.number,
    ...(m.stages && { stage: m.round.stage.name }),
    time: m.round.time,
    phase: phaseOf(m),
    active: activeOf(m),
    currentAction: currentActionOf(m),
    result: m.round.result,
    actors: m.roster.list.toArray().map((actor) => actorView(m, actor, actor.side === side)),
    order: m.turns.coming.toArray().map((turn) => turn.actor.id),
    requests: Array.from(m.requests.open, (request) =>
      requestView(describeRequest(m, request), side),
    ) as BattleView['requests'],
  };
  return detached(m.fog ? throughFog(m, whole, m.fog.sights.get(side)) : whole);
}

function actorView(m: Machine, actor: Actor, own: boolean): ActorView {
  const seen: ActorView = actorStatus(m, actor);
  if (own) seen.queued = queuedBy(actor);
  else if (m.stages) seen.queued = queuedBy(actor, (task) => !secrecyOf(task));
  else if (!m.round.mode.secret) seen.queued = queuedBy(actor);
  if (own && stageFor(m, actor).budget !== undefined)
    seen.budget = budgetLeft(m, actor, planOf(actor));
  // Clearing the mark would show that it has declared something.
  if (!own && actor.timedOut) seen.timedOut = true;
  if (actor.deck) {
    const { draw, hand, reserved, discard, removed } = actor.deck;
    const held = hand.length + reserved.length;
    seen.cards = { draw: draw.length, held, discard, removed, ...(own && { hand, reserved }) };
  }
  return seen;
}

function requestView<T extends AnyRequest>(request: T, side: Id): T {
  if (request.side === side) return request;
  const { cause, ...open } = request;
  if (request.kind === 'choose') return { ...open, options: [], min: 0, max: 0 } as unknown as T;
  return (request.kind === 'react' ? { ...open, options: [] } : open) as unknown as T;
}

/** Judges by the event alone, as the battle may have moved on by the time it is sent. */
export function viewEvent(m: Machine, whole: AnyEvent, side: Id): AnyEvent | undefined {
  need(isId(side), 'side', 'a string or a number', side);
  // A verdict holds even for rules that have since dropped their fog.
  const event = m.fog || 'seenBy' in whole ? verdictOn(whole, side) : whole;
  if (!event) return;
  if (event.type === 'request') return detached(requestView(event, side));
  if (event.type === 'chosen' && event.side !== side) return { ...event, indices: [], picked: [] };
  if (event.type === 'cardsMoved' && event.side !== side) return othersCards(event);
  if (event.type === 'declared' || event.type === 'actionDropped') {
    const attempted =
      event.type === 'actionDropped' &&
      (event.reason === 'fizzled' || event.reason === 'failed' || 'started' in event);
    const isSecret = m.stages ? event.secret : m.round.mode.secret;
    if (isSecret && event.side !== side && !attempted) return;
  }
  // The revision of a `change` counts secret inputs too.
  return Object.hasOwn(ALL_EVENTS, event.type) ? detached(event) : undefined;
}

/** Another side's cards show only as they are laid face up. Its hand and reserved cards are one pile. */
function othersCards(move: Extract<AnyEvent, { type: 'cardsMoved' }>): AnyEvent | undefined {
  const [from, to] = [move.from, move.to].map((pile) => (pile === 'reserved' ? 'hand' : pile));
  if (from === to) return;
  return {
    ...move,
    from,
    to,
    cards: to === 'discard' || to === 'removed' ? detached(move.cards) : [],
  };
}
