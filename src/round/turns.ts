import { emit, emitActor } from '../model/emit.js';
import { progress } from '../model/progress.js';
import type { BattleRecord, Task, Turn } from '../model/record.js';
import { place, removeTurn } from '../model/turn-list.js';
import { beginAction, continueAction } from './actions.js';
import { countTurn } from './effects.js';
import { fire } from './hooks.js';
import { isSpent, think } from './planning.js';
import { dropAll } from './queue.js';
import { candidates, closeRequest, closeRequests, openRequest } from './requests.js';

/** Starts, resumes or skips the turn at the front of the turn list. */
export function openTurn(b: BattleRecord, turn: Turn): void {
  const { actor } = turn;
  if (!b.open.size && !b.parked.size) closeRequests(b);
  if (turn.stage !== 'fresh') return resumeTurn(b, turn);
  turn.serial = ++b.lastTurn;
  turn.elapsed = 0;
  if (turn.dealt) progress(b);
  if (!turn.extra) actor.played = b.round;
  b.order.turnStarted?.(turn);
  if (actor.skip) return skipTurn(b, turn);
  place(b.open, turn);
  b.active = turn;
  turn.stage = b.rules.hooks.turnStart || b.effects.size ? 'starting' : 'running';
  emitActor(b, 'turnStart', actor, b.hears.turnStart);
}

function resumeTurn(b: BattleRecord, turn: Turn): void {
  const { actor } = turn;
  place(b.open, turn);
  b.active = turn;
  // An actor that did nothing but delay gets to choose again, or the delay would cost its turn.
  if (b.rules.planning === 'onTurn' && !actor.actions.size && !isSpent(b, actor, actor)) {
    actor.committed = false;
  }
  emitActor(b, 'turnResumed', actor);
}

function skipTurn(b: BattleRecord, turn: Turn): void {
  const { actor } = turn;
  actor.skip = false;
  b.active = undefined;
  emitActor(b, 'turnSkipped', actor);
  dropAll(b, actor.actions, 'cancelled');
  closeTurn(b, turn);
  countTurn(b, turn, 'turnStart');
  countTurn(b, turn, 'turnEnd');
}

export function runTurnStart(b: BattleRecord, turn: Turn): void {
  b.active = turn;
  turn.stage = 'running';
  fire(b, 'turnStart', turn.actor);
  countTurn(b, turn, 'turnStart');
}

/** One step of a running turn. */
export function playTurn(b: BattleRecord, turn: Turn): void {
  const { actor } = turn;
  if (turn.stage === 'running' && !turn.cut) {
    // An actor that has not planned, such as a newcomer, is put to the ai as its turn comes.
    if (!actor.committed && b.rules.planning !== 'onTurn') {
      if (
        b.rules.ai &&
        !actor.actions.toArray().some((task) => (task as Task).source === 'input')
      ) {
        b.active = turn;
        think(b, actor, actor);
        actor.committed = true;
        return;
      }
      actor.committed = true;
    }
    if (actor.actions.size) return playActions(b, turn);
    if (!actor.committed) return choose(b, turn);
  }
  if (turn.stage === 'starting') runTurnStart(b, turn);
  else endTurn(b, turn);
}

/** Begins the actor's next action. While nobody watches and nothing comes between, plays on. */
function playActions(b: BattleRecord, turn: Turn): void {
  const { actor } = turn;
  const front = b.turns.first;
  b.active = turn;
  while (actor.actions.size) {
    beginAction(b, actor.actions.first as Task);
    if (b.hears.actionStart || !b.current || b.grew || b.error) return;
    continueAction(b, b.current);
    if (b.hears.actionStart || b.current || b.grew || b.error || b.ending || turn.cut) return;
    if (b.open.first !== turn || b.turns.first !== front) return;
  }
  if (actor.committed) endTurn(b, turn);
}

/** Has the ai choose, or else parks the turn to wait for input. */
function choose(b: BattleRecord, turn: Turn): void {
  const before = b.active;
  b.active = turn;
  if (!turn.request && think(b, turn.actor, turn.actor)) return;
  if (turn.list !== b.open || turn.cut || turn.actor.actions.size) return;
  place(b.parked, turn);
  // Of a side's open turns, the one that last acted stays the active one.
  b.active = before?.list === b.parked ? before : b.parked.first;
}

function endTurn(b: BattleRecord, turn: Turn): void {
  const { actor } = turn;
  b.active = turn;
  if (turn.stage !== 'ending') {
    turn.stage = 'ending';
    closeRequest(b, turn);
    if (turn.cut) dropAll(b, actor.actions, 'cancelled');
    if (b.rules.hooks.turnEnd || b.effects.size) {
      fire(b, 'turnEnd', actor);
      // What the hooks queued plays within the turn, which then comes back here.
      return countTurn(b, turn, 'turnEnd');
    }
  }
  b.active = undefined;
  emitActor(b, 'turnEnd', actor, b.hears.turnEnd);
  closeTurn(b, turn);
}

export function closeTurn(b: BattleRecord, turn: Turn): void {
  const { actor } = turn;
  removeTurn(turn);
  actor.spent = 0;
  actor.committed = actor.auto = false;
  b.order.turnEnded?.(turn);
}

/** One step towards a side's pick of who plays the turn at `slot`. `false` while it waits. */
export function stepPick(b: BattleRecord, slot: Turn): boolean {
  if (slot.request) return false;
  const { actor } = slot;
  // An ai side goes in order. Its answer is kept, since asking twice could roll dice twice.
  const settled = actor.skip || think(b, actor, actor);
  if (slot !== b.turns.first) return true;
  if (settled || candidates(slot, 2).length < 2) slot.pinned = true;
  else {
    closeRequests(b);
    openRequest(b, slot);
  }
  return true;
}

export function pick(b: BattleRecord, slot: Turn, turn: Turn): void {
  closeRequest(b, slot);
  turn.pinned = true;
  slot.elapsed = 0;
  if (turn === slot) return;
  exchange(turn, slot);
  emit(b, 'orderChanged');
}

/** Puts two turns in each other's places, in one list or across two. */
export function exchange(x: Turn, y: Turn): void {
  const { list, next } = x;
  if (next === y) return place(list!, y, x);
  place(y.list!, x, y);
  place(list!, y, next);
}
