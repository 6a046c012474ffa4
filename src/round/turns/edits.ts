import type { EarlyEdit } from '../../format/current.js';
import { place } from '../../lists/place.js';
import type { Score } from '../../model/context.js';
import type { Id } from '../../model/game.js';
import { checkScore } from '../../order/score.js';
import type { Ordering } from '../../order/strategy.js';
import type { Machine } from '../machine.js';
import type { Actor, Turn } from '../records.js';

// An edit moves the one record of a turn and never makes another, so no turn is doubled or lost.

export function actNext(m: Machine, id: Id): boolean {
  if (isEarly(m)) return keep(m, { edit: 'actNext', id });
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

export function delayTurn(m: Machine, id: Id, after: Id | undefined): boolean {
  const { turns } = m;
  needPlaces(m, 'delayTurn');
  if (isEarly(m)) return m.roster.list.size > 1 && keep(m, { edit: 'delayTurn', id, other: after });
  const turn = movableTurn(m, id);
  const mark = after === undefined ? lastTurn(m) : movableTurn(m, after);
  if (!turn || !mark || mark.actor === turn.actor) return false;
  const running = isRunning(m, turn);
  if (running && mark.list === turns.open) place(turns.open, turn, mark.next);
  else {
    turns.pin(turn, mark.list === turns.coming ? mark.next : turns.coming.first);
    if (running) suspend(m, turn);
  }
  if (running) m.guard.noteWork();
  return reordered(m);
}

export function swap(m: Machine, first: Id, second: Id): boolean {
  const { turns } = m;
  needPlaces(m, 'swap');
  if (isEarly(m)) return keep(m, { edit: 'swap', id: first, other: second });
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

export function extraTurn(m: Machine, id: Id): boolean {
  if (isEarly(m)) return keep(m, { edit: 'extraTurn', id });
  const { turns, round } = m;
  const actor = m.roster.find(id);
  round.layOut();
  if (!actor?.takesTurns || !round.laidOut) return false;
  turns.pin(turns.make(actor, 'extra'), turns.coming.first);
  m.guard.noteWork();
  return reordered(m);
}

export function skipTurn(m: Machine, id: Id): boolean {
  const actor = m.roster.find(id);
  if (!actor) return false;
  actor.skipsNextTurn = true;
  return reordered(m);
}

export function endTurn({ turns, requests, queue }: Machine): boolean {
  const turn = turns.active;
  if (!turn || isClosing(turn)) return false;
  turn.endsEarly = true;
  requests.closeFor(turn);
  turns.wake(turn.actor);
  for (const ask of turn.actor.asks ?? []) queue.drop(ask, 'cancelled');
  return true;
}

export function setInitiative(m: Machine, id: Id, score: Score): boolean {
  const order = orderWith(m, 'setScore', 'setInitiative', 'byInitiative');
  if (isEarly(m)) return keep(m, { edit: 'setInitiative', id, score: checkScore(score) });
  const actor = m.roster.find(id);
  m.round.layOut();
  return !!actor && reordered(m, order.setScore(actor, score));
}

export function rescore(m: Machine, id: Id | undefined): boolean {
  const order = orderWith(m, 'rescore', 'rescore', 'byInitiative or byCharge');
  // It would undo a waiting `setInitiative`, so it must come after that.
  if (m.turns.earlyEdits) return keep(m, { edit: 'rescore', id });
  if (id === undefined) return reordered(m, order.rescore());
  const actor = m.roster.find(id);
  return !!actor && reordered(m, order.rescore(actor));
}

export function reverseSides(m: Machine): boolean {
  return reordered(m, orderWith(m, 'reverse', 'reverseSides', 'bySides').reverse());
}

export function passLead(m: Machine, side: Id): boolean {
  const order = orderWith(m, 'passLead', 'passLead', 'bySides');
  if (!m.roster.ids(side).length) return false;
  // From a `roundStart` hook too, it is the next round that is meant.
  if (isEarly(m)) return postpone(m, { edit: 'passLead', id: side });
  m.round.layOut();
  order.passLead(side);
  return true;
}

/** Applies the edits that waited for the order, in call order. */
export function applyEarlyEdits(m: Machine): void {
  const { earlyEdits = [] } = m.turns;
  m.turns.earlyEdits = undefined;
  for (const { edit, id, other, score } of earlyEdits) {
    if (edit === 'setInitiative') setInitiative(m, id!, score!);
    else ({ actNext, delayTurn, swap, extraTurn, rescore, passLead })[edit](m, id!, other!);
  }
}

/** The round has begun, and its order has yet to be worked out. */
const isEarly = (m: Machine) =>
  !m.round.laidOut && m.round.phase !== 'idle' && m.corrects('earlyEdits');

/** Postpones an edit, unless it names an actor that is not there, or one actor twice. */
function keep(m: Machine, early: EarlyEdit): boolean {
  const { id, other } = early;
  const isThere = (each?: Id) => each === undefined || !!m.roster.find(each)?.takesTurns;
  const makesSense = id === undefined ? early.edit === 'rescore' : id !== other;
  return makesSense && isThere(id) && isThere(other) && postpone(m, early);
}

function postpone({ turns }: Machine, early: EarlyEdit): true {
  (turns.earlyEdits ??= []).push(early);
  return true;
}

/** The order, if the edit has a meaning under it. */
function orderWith<K extends keyof Ordering>(m: Machine, ability: K, edit: string, needs: string) {
  const { order } = m.round;
  if (!order[ability]) meaningless(order, edit, `It needs ${needs}.`);
  return order as Ordering & Required<Pick<Ordering, K>>;
}

function needPlaces({ round: { order } }: Machine, edit: string): void {
  if (order.timeline) meaningless(order, edit, 'Use actNext, or change a speed and rescore.');
}

function meaningless(order: Ordering, edit: string, advice: string): never {
  throw new TypeError(`ctx.${edit} has no meaning under ${order.name}. ${advice}`);
}

const isRunning = (m: Machine, turn: Turn) => turn.list !== m.turns.coming;

const isClosing = (turn: Turn) => turn.endsEarly || turn.state === 'ending';

/** The actor's turn in the turn list: its regular one, or else the nearest of its extra ones. */
function comingTurn(m: Machine, actor: Actor | undefined): Turn | undefined {
  const { coming } = m.turns;
  m.round.layOut();
  const turns = actor?.turns.filter((turn) => turn.list === coming) ?? [];
  if (turns.length < 2) return turns[0];
  return turns.find((turn) => !turn.extra) ?? coming.toArray().find((turn) => turn.actor === actor);
}

/** The turn that an edit moves: the one that the actor is taking, or else its coming one. */
function movableTurn(m: Machine, id: Id): Turn | undefined {
  const actor = m.roster.find(id);
  return (
    actor?.turns.find((turn) => isRunning(m, turn) && !isClosing(turn)) ?? comingTurn(m, actor)
  );
}

/** The round's last turn. One that is open only to be closed is none to wait for. */
function lastTurn({ turns }: Machine): Turn | undefined {
  let turn = turns.coming.last ?? turns.open.last;
  while (turn?.list === turns.open && isClosing(turn)) turn = turn.prev;
  return turn;
}

function suspend({ requests, journal }: Machine, turn: Turn): void {
  requests.closeFor(turn);
  journal.emitActor('turnDelayed', turn.actor);
}

/** Announces a change of order, if there was one. A side's pick is then put to it afresh. */
function reordered({ requests, journal }: Machine, changed = true): true {
  if (!changed) return true;
  if (requests.pick) requests.closeAll();
  journal.emit('orderChanged');
  return true;
}
