import type { IntrusiveList } from '../../../lists/intrusive-list.js';
import { place } from '../../../lists/place.js';
import type { Score } from '../../../model/context.js';
import type { Id } from '../../../model/game.js';
import { checkScore } from '../../../order/score.js';
import type { Actor, Turn } from '../records.js';
import type { Own } from '../sealed.js';
import { hasTurns, takesPart } from '../stages.js';
import { isClosing, openTurnOf } from './progress.js';
import { rerank } from './rerank.js';
import type { TurnParts, TurnTaker } from './turns.js';

// An edit moves the one record of a turn and never makes another, so no turn is doubled or lost.

export function actNext(m: TurnParts, id: Id): boolean {
  const { turns, round } = m;
  const actor = m.roster.find(id);
  if (!comingTurn(m, actor) && actor && round.laidOut && round.phase !== 'closing') {
    round.order.hurry?.(actor);
  }
  const turn = comingTurn(m, actor);
  if (turn) turns.pin(turn, turns.coming.first);
  else {
    // The turns of a side that acts together are open already.
    const { active, open } = turns;
    const running = movableTurn(m, id);
    if (!running || running === active) return false;
    place(open, running, active?.list === open ? active.next : open.first);
  }
  return reordered(m);
}

export function delayTurn(m: TurnParts, id: Id, after: Id | undefined): boolean {
  const turn = movableTurn(m, id);
  const mark = after === undefined ? lastTurn(m) : movableTurn(m, after);
  if (!turn || !mark || mark.actor === turn.actor) return false;
  const { open, coming } = m.turns;
  if (isRunning(m, turn) && mark.list === open) return move(m, turn, open, mark.next);
  return move(m, turn, coming, mark.list === coming ? mark.next : coming.first);
}

export function delayBefore(m: TurnParts, id: Id, before: Id): boolean {
  const [turn, mark] = [movableTurn(m, id), movableTurn(m, before)];
  if (!turn || !mark || mark.actor === turn.actor) return false;
  if (!isRunning(m, mark)) return move(m, turn, m.turns.coming, mark);
  // Nothing goes ahead of a turn that has begun, but for one that is open together with it.
  if (!isRunning(m, turn)) return false;
  m.turns.wake(mark.actor);
  return move(m, turn, m.turns.open, mark);
}

function move(m: TurnParts, turn: Turn, list: IntrusiveList<Turn>, anchor: Turn | undefined): true {
  const running = isRunning(m, turn);
  if (list === m.turns.open) place(list, turn, anchor);
  else {
    m.turns.pin(turn, anchor);
    if (running) suspend(m, turn);
  }
  if (running) m.guard.noteWork();
  return reordered(m);
}

export function swap(m: TurnParts, first: Id, second: Id): boolean {
  const { turns } = m;
  let [x, y] = [movableTurn(m, first), movableTurn(m, second)];
  if (!x || !y || x === y) return false;
  if (isRunning(m, y)) [x, y] = [y, x];
  if (isRunning(m, x) && !isRunning(m, y)) {
    turns.pin(x, y);
    turns.pin(y, turns.coming.first);
    suspend(m, x);
  } else {
    turns.wake(x.actor);
    turns.wake(y.actor);
    turns.exchange(x, y);
    x.pinned = y.pinned = true;
  }
  m.guard.noteWork();
  return reordered(m);
}

export function extraTurn(m: TurnParts, id: Id): boolean {
  const { turns, round } = m;
  const actor = m.roster.find(id);
  round.layOut();
  if (!actor || !takesPart(round.stage, actor) || !round.laidOut || !hasTurns(round.stage))
    return false;
  turns.pin(turns.make(actor, 'extra'), turns.coming.first);
  m.guard.noteWork();
  return reordered(m);
}

export function skipNextTurn(m: TurnParts, id: Id): boolean {
  const actor: TurnTaker | undefined = m.roster.find(id);
  if (!actor) return false;
  const noteEdit = m.fog?.beforeEdit();
  const done = m.observers?.edit({ edit: 'skipTurn', id });
  actor.skipsNextTurn = true;
  reordered(m);
  done?.(true);
  noteEdit?.();
  return true;
}

export function endTurnEarly(m: TurnParts, id: Id | undefined): boolean {
  const { turns, requests, queue } = m;
  const actor = m.roster.find(id!);
  const turn: Own<Turn> | undefined =
    id === undefined ? turns.active : actor && begunTurn(m, actor);
  if (!turn || isClosing(turn)) return false;
  turn.endsEarly = true;
  requests.closeFor(turn);
  turns.wake(turn.actor);
  for (const ask of turn.actor.asks ?? []) queue.drop(ask, 'cancelled');
  return true;
}

export function setInitiative(m: TurnParts, id: Id, score: Score): boolean {
  const actor = m.roster.find(id);
  m.round.layOut();
  return (
    !!actor &&
    reordered(m, rerank(m, actor, checkScore(score)) ?? m.round.order.setScore!(actor, score))
  );
}

export function rescore(m: TurnParts, id: Id | undefined): boolean {
  const actor = m.roster.find(id!);
  if (id !== undefined && !actor) return false;
  return reordered(m, (actor && rerank(m, actor)) ?? m.round.order.rescore!(actor));
}

export const reverseSides = (m: TurnParts): boolean => reordered(m, m.round.order.reverse!());

export function passLead(m: TurnParts, side: Id): boolean {
  if (!m.roster.ids(side).length) return false;
  // From a `roundStart` hook too, it is the next round that is meant.
  m.round.layOut();
  m.round.order.passLead!(side);
  return true;
}

const isRunning = (m: TurnParts, turn: Turn) => turn.list !== m.turns.coming;

/** The actor's open turn, or else one that it has begun and delayed. */
function begunTurn(m: TurnParts, actor: Actor): Turn | undefined {
  const isBegun = (turn: Turn) =>
    turn.actor === actor && turn.state !== 'fresh' && !isClosing(turn);
  // An actor's own turns are in no order that a save keeps.
  const inOrder = actor.turns.length > 1 && m.corrects('lineupOrder');
  return openTurnOf(m, actor) ?? (inOrder ? m.turns.coming.toArray() : actor.turns).find(isBegun);
}

/** The actor's turn in the turn list: its regular one, or where it has none or several, the nearest. */
function comingTurn(m: TurnParts, actor: Actor | undefined): Turn | undefined {
  const { coming } = m.turns;
  m.round.layOut();
  const turns = actor?.turns.filter((turn) => turn.list === coming) ?? [];
  const pick = actor && !turns.length ? m.pools?.openPickFor(actor) : undefined;
  // An edit of a candidate's turn settles the pick for it.
  if (pick) m.turns.handOver(pick, actor!);
  if (turns.length < 2) return turns[0] ?? pick;
  const regular = turns.filter((turn) => !turn.extra);
  if (regular.length === 1) return regular[0];
  return coming.toArray().find((turn) => turn.actor === actor);
}

/** The turn that an edit moves: the one that the actor is taking, or else its coming one. */
function movableTurn(m: TurnParts, id: Id): Own<Turn> | undefined {
  const actor = m.roster.find(id);
  return (actor && openTurnOf(m, actor)) ?? comingTurn(m, actor);
}

/** The round's last turn. One that is open only to be closed is none to wait for. */
function lastTurn({ turns }: TurnParts): Turn | undefined {
  let turn = turns.coming.last ?? turns.open.last;
  while (turn?.list === turns.open && isClosing(turn)) turn = turn.prev;
  return turn;
}

function suspend({ requests, journal }: TurnParts, turn: Turn): void {
  requests.closeFor(turn);
  journal.emitActor('turnDelayed', turn.actor);
}

/** Announces a change of order, if there was one. A side's pick is then put to it afresh. */
function reordered({ requests, journal }: TurnParts, changed = true): true {
  if (!changed) return true;
  if (requests.pick) requests.closeAll();
  journal.emit('orderChanged');
  return true;
}
