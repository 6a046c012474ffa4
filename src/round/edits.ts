import { emit, emitActor } from '../model/emit.js';
import type { Id } from '../model/game.js';
import type { Ordering } from '../model/order.js';
import { grow } from '../model/progress.js';
import type { Actor, BattleRecord, Turn } from '../model/record.js';
import { makeTurn, place } from '../model/turn-list.js';
import { drop } from './queue.js';
import { closeRequest, closeRequests, isPick, wake } from './requests.js';
import { deal } from './rounds.js';
import { exchange } from './turns.js';

// An edit moves the one record of a turn and never makes another, so no turn is doubled or lost.

/** The order, if the edit has a meaning under it. */
export function orderFor<K extends keyof Ordering>(
  b: BattleRecord,
  ability: K,
  edit: string,
  needs: string,
): Ordering & Required<Pick<Ordering, K>> {
  if (!b.order[ability]) meaningless(b, edit, `It needs ${needs}.`);
  return b.order as Ordering & Required<Pick<Ordering, K>>;
}

function meaningless(b: BattleRecord, edit: string, advice: string): never {
  throw new TypeError(`ctx.${edit} has no meaning under ${b.order.name}. ${advice}`);
}

function needPlaces(b: BattleRecord, edit: string): void {
  if (b.order.timeline) meaningless(b, edit, 'Use actNext, or change a speed and rescore.');
}

/** The actor's turn in the turn list: its regular one, or else the nearest of its extra ones. */
function coming(b: BattleRecord, actor: Actor | undefined): Turn | undefined {
  deal(b);
  const turns = actor?.turns.filter((turn) => turn.list === b.turns) ?? [];
  if (turns.length < 2) return turns[0];
  return (
    turns.find((turn) => !turn.extra) ?? b.turns.toArray().find((turn) => turn.actor === actor)
  );
}

const isOpen = (b: BattleRecord, turn: Turn) => turn.list !== b.turns && turn.stage !== 'plan';

/** The turn that an edit moves: the one that the actor is taking, or else its coming one. */
function movable(b: BattleRecord, id: Id): Turn | undefined {
  const actor = b.byId.get(id);
  const running = actor?.turns.find(
    (turn) => isOpen(b, turn) && turn.stage !== 'ending' && !turn.cut,
  );
  return running ?? coming(b, actor);
}

/** The round's last turn. One that is open only to be closed is none to wait for. */
function lastTurn(b: BattleRecord): Turn | undefined {
  let turn = b.turns.last ?? b.open.last;
  while (turn?.list === b.open && (turn.cut || turn.stage === 'ending')) turn = turn.prev;
  return turn;
}

/** Announces a change of order, if there was one. A side's pick is then put to it afresh. */
export function reordered(b: BattleRecord, changed = true): true {
  if (!changed) return true;
  const [waiter] = b.requests;
  if (waiter && isPick(waiter)) closeRequests(b);
  emit(b, 'orderChanged');
  return true;
}

function pin(b: BattleRecord, turn: Turn, anchor: Turn | undefined): void {
  place(b.turns, turn, anchor);
  turn.pinned = true;
}

function suspend(b: BattleRecord, turn: Turn): void {
  closeRequest(b, turn);
  emitActor(b, 'turnDelayed', turn.actor);
  grow(b);
}

export function actNext(b: BattleRecord, id: Id): boolean {
  const actor = b.byId.get(id);
  const turn =
    coming(b, actor) ?? (actor && b.stage !== 'closing' && b.dealt && b.order.pull?.(actor));
  if (turn) pin(b, turn, b.turns.first);
  else {
    // The turns of a side that acts together are open already.
    const open = movable(b, id);
    if (!open || open === b.active) return false;
    place(b.open, open, b.active?.list === b.open ? b.active.next : b.open.first);
  }
  return reordered(b);
}

export function delayTurn(b: BattleRecord, id: Id, after: Id | undefined): boolean {
  needPlaces(b, 'delayTurn');
  const turn = movable(b, id);
  const mark = after === undefined ? lastTurn(b) : movable(b, after);
  if (!turn || !mark || mark.actor === turn.actor) return false;
  const running = isOpen(b, turn);
  if (running && mark.list === b.open) place(b.open, turn, mark.next);
  else {
    pin(b, turn, mark.list === b.turns ? mark.next : b.turns.first);
    if (running) suspend(b, turn);
  }
  if (running) grow(b);
  return reordered(b);
}

export function swap(b: BattleRecord, first: Id, second: Id): boolean {
  needPlaces(b, 'swap');
  let [x, y] = [movable(b, first), movable(b, second)];
  if (!x || !y || x === y) return false;
  if (isOpen(b, y)) [x, y] = [y, x];
  if (isOpen(b, x) && !isOpen(b, y)) {
    pin(b, x, y);
    pin(b, y, b.turns.first);
    suspend(b, x);
  } else {
    wake(b, x.actor);
    wake(b, y.actor);
    exchange(x, y);
    x.pinned = y.pinned = true;
    grow(b);
  }
  return reordered(b);
}

export function extraTurn(b: BattleRecord, id: Id): boolean {
  const actor = b.byId.get(id);
  deal(b);
  if (!actor || !b.dealt) return false;
  const turn = makeTurn(b, actor, false);
  turn.extra = true;
  pin(b, turn, b.turns.first);
  grow(b);
  return reordered(b);
}

export function cutTurn(b: BattleRecord): boolean {
  const turn = b.active;
  if (!turn || turn.cut || turn.stage === 'ending') return false;
  turn.cut = true;
  closeRequest(b, turn);
  wake(b, turn.actor);
  for (const ask of turn.actor.asks ?? []) drop(b, ask, 'cancelled');
  return true;
}
