import { emit, emitActor } from '../model/emit.js';
import { progress } from '../model/progress.js';
import type { BattleRecord } from '../model/record.js';
import { place, removeTurn } from '../model/turn-list.js';
import { refill } from './cards.js';
import { countRound } from './effects.js';
import { fire } from './hooks.js';
import { addPlanner, think } from './planning.js';
import { allPending, drop } from './queue.js';
import { closeRequests, requestParked } from './requests.js';

/** All in one step, so that whoever is shown `roundStart` can already see the order. */
export function startRound(b: BattleRecord): void {
  const { planning, deck } = b.rules;
  b.round++;
  // A round's opening counts as a turn of its own for countdowns.
  b.lastTurn++;
  if (!b.order.timeline) b.time = b.round;
  b.stage = 'opening';
  emit(b, 'roundStart');
  if (deck && deck.refill !== 'never') for (const actor of b.actors.toArray()) refill(b, actor);
  fire(b, 'roundStart');
  if (planning !== 'simultaneous') deal(b);
  b.stage = planning === 'free' || planning === 'onTurn' ? 'playing' : 'planning';
  if (planning === 'simultaneous') {
    for (const actor of b.actors.toArray()) addPlanner(b, actor, true);
  } else if (planning === 'ahead') {
    for (const turn of b.turns.toArray().reverse())
      if (!turn.extra) addPlanner(b, turn.actor, true);
  }
}

/** Fills the turn list, once a round. A turn edit that comes earlier brings this forward. */
export function deal(b: BattleRecord): void {
  if (b.dealt || b.stage === 'idle') return;
  b.dealt = true;
  b.order.deal();
}

/** One step of declaring ahead of play. Returns `false` while it waits. */
export function stepPlanning(b: BattleRecord): boolean {
  const secret = b.rules.planning === 'simultaneous';
  const turn = b.open.first;
  if (turn && (secret || !b.parked.size)) {
    if (turn.dealt) progress(b);
    if (!think(b, turn.actor, turn.actor) && turn.list) place(b.parked, turn);
    return true;
  }
  if (b.parked.size) return requestParked(b);
  b.stage = 'playing';
  if (secret) reveal(b);
  return true;
}

/** Works out the order once all secret declarations are in. */
export function reveal(b: BattleRecord): void {
  b.barredAt = b.moment;
  if (b.dealt) b.order.redeal?.();
  else deal(b);
}

/** Runs the round's last hooks; and when called again, after what they queued, ends it. */
export function endRound(b: BattleRecord): void {
  if (b.stage === 'playing') {
    const { lastEffect } = b;
    b.stage = 'closing';
    fire(b, 'roundEnd');
    return countRound(b, lastEffect);
  }
  resetRound(b);
  emit(b, 'roundEnd');
}

function resetRound(b: BattleRecord): void {
  closeRequests(b);
  b.stage = 'idle';
  b.dealt = false;
  b.stalled = 0;
  b.active = b.acted = b.index = b.suspects = undefined;
}

/** Closes all that is pending, and runs no more rules. */
export function finishBattle(b: BattleRecord): void {
  for (const pending of allPending(b)) drop(b, pending, 'over');
  resetRound(b);
  for (const turn of [b.open, b.parked, b.turns].flatMap((list) => list.toArray())) {
    if (turn.stage !== 'plan' && turn.stage !== 'fresh') emitActor(b, 'turnEnd', turn.actor);
    removeTurn(turn);
  }
  b.stage = 'over';
  emit(b, 'battleEnd', { result: b.result });
}
