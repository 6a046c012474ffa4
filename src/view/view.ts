import { isId, need } from '../data/checks.js';
import type { Frozen } from '../data/frozen.js';
import type { AnyEvent, AnyRequest } from '../model/any-game.js';
import type { Id } from '../model/game.js';
import type { ActorView, BattleView } from '../model/views.js';
import { ALL_EVENTS, verdictOn, type Actor, type Core } from '../round/port.js';
import { actorStatus } from './actor-info.js';
import { copyOut } from './copy-out.js';
import { activeOf, currentActionOf, phaseOf } from './status.js';

export function view(core: Core, side: Id): BattleView {
  need(isId(side), 'side', 'a string or a number', side);
  const trim = core.rules.view;
  const whole: BattleView = {
    side,
    state: trim ? core.calls.viewFor(side, (ctx) => trim(core.state, side, ctx)) : core.state,
    round: core.round.number,
    ...(core.rules.stages && { stage: core.round.stage.name }),
    time: core.round.time,
    phase: phaseOf(core),
    active: activeOf(core),
    currentAction: currentActionOf(core),
    result: core.round.result,
    actors: core.roster.list.toArray().map((actor) => actorView(core, actor, actor.side === side)),
    order: core.turns.coming.toArray().map((turn) => turn.actor.id),
    requests: Array.from(core.requests.open, (request) =>
      requestView(core.requests.describe(request), side),
    ) as BattleView['requests'],
  };
  return copyOut(core.throughFog(whole), core.rules.frozen);
}

function actorView(core: Core, actor: Actor, own: boolean): ActorView {
  const seen: ActorView = actorStatus(core, actor);
  if (own) seen.queued = core.queue.queuedBy(actor);
  else if (core.rules.stages) seen.queued = core.queue.queuedBy(actor, false);
  else if (!core.round.mode.secret) seen.queued = core.queue.queuedBy(actor);
  if (own && core.planning.hasBudget(actor)) seen.budget = core.planning.budgetLeft(actor);
  if (own && core.rules.resources) seen.resources = core.resourcesOf(actor)!;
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
  if (request.kind === 'declare' && !request.cause) return request;
  const { cause, ...open } = request;
  if (request.kind === 'choose') return { ...open, options: [], min: 0, max: 0 } as unknown as T;
  return (request.kind === 'react' ? { ...open, options: [] } : open) as unknown as T;
}

/** Judges by the event alone, as the battle may have moved on by the time it is sent. */
export function viewEvent(core: Core, whole: AnyEvent, side: Id): AnyEvent | undefined {
  need(isId(side), 'side', 'a string or a number', side);
  // A verdict holds even for rules that have since dropped their fog.
  const event = core.rules.fog || 'seenBy' in whole ? verdictOn(whole, side) : whole;
  if (!event) return;
  const { frozen } = core.rules;
  if (event.type === 'request') return copyOut(requestView(event, side), frozen);
  if (event.type === 'chosen' && event.side !== side) return { ...event, indices: [], picked: [] };
  if (event.type === 'cardsMoved' && event.side !== side) return othersCards(event, frozen);
  if (event.type === 'declared' || event.type === 'actionDropped') {
    const attempted =
      event.type === 'actionDropped' &&
      (event.reason === 'fizzled' || event.reason === 'failed' || 'started' in event);
    const isSecret = core.rules.stages ? event.secret : core.round.mode.secret;
    if (isSecret && event.side !== side && !attempted) return;
  }
  // The revision of a `change` counts secret inputs too.
  return Object.hasOwn(ALL_EVENTS, event.type) ? copyOut(event, frozen) : undefined;
}

/** Another side's cards show only as they are laid face up. Its hand and reserved cards are one pile. */
function othersCards(
  move: Extract<AnyEvent, { type: 'cardsMoved' }>,
  frozen: Frozen | undefined,
): AnyEvent | undefined {
  const [from, to] = [move.from, move.to].map((pile) => (pile === 'reserved' ? 'hand' : pile));
  if (from === to) return;
  return {
    ...move,
    from,
    to,
    cards: to === 'discard' || to === 'removed' ? copyOut(move.cards, frozen) : [],
  };
}
