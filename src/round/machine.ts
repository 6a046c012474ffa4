import type { BattleRecord, Turn } from '../model/record.js';
import { place } from '../model/turn-list.js';
import { beginAction, continueAction } from './actions.js';
import { guardLoop } from './loop-guard.js';
import { stepPrompt } from './prompts.js';
import { nextScheduled, promote } from './queue.js';
import { requestParked } from './requests.js';
import { endRound, finishBattle, startRound, stepPlanning } from './rounds.js';
import { openTurn, playTurn, runTurnStart, stepPick } from './turns.js';

/**
 * Plays until there is an event or an error to hand over, or input is needed.
 * Returns `false` if there was nothing to do.
 */
export function advance(b: BattleRecord): boolean {
  const { events } = b;
  const known = events.length;
  let moved = false;
  let marked = true;
  b.inRule = true;
  try {
    for (let { moment } = b; step(b); moment = b.moment) {
      if (b.grew) guardLoop(b);
      if (events.length > known || b.error) return true;
      moved = true;
      marked = b.moment !== moment;
    }
  } finally {
    b.inRule = false;
  }
  // Every place where an input can arrive needs a moment of its own.
  if (!marked) b.moment++;
  return moved;
}

/** Finishes a generator feat in mid-run, or the `whole` of the present action with its hooks. */
export function settle(b: BattleRecord, whole: boolean): void {
  b.inRule = true;
  try {
    while (b.current && (whole || b.generator)) {
      continueAction(b, b.current);
      if (b.grew) guardLoop(b);
    }
  } finally {
    b.inRule = false;
  }
}

/** Does the one thing that is next. Returns `false`, having changed nothing, if that is to wait. */
function step(b: BattleRecord): boolean {
  if (b.current) continueAction(b, b.current);
  else if (b.ending) {
    if (b.stage === 'over') return false;
    finishBattle(b);
  } else if (b.stage === 'idle') startRound(b);
  else if (b.active?.stage === 'starting') runTurnStart(b, b.active);
  else if (b.spawned.size || b.urgent.size) {
    promote(b, b.spawned);
    promote(b, b.urgent);
  } else {
    const next = b.agenda.first;
    if (!next) return b.stage === 'planning' ? stepPlanning(b) : stepTurns(b);
    if (next.kind !== 'action') return stepPrompt(b, next);
    beginAction(b, next);
  }
  return true;
}

function stepTurns(b: BattleRecord): boolean {
  const sides = b.rules.planning === 'onTurn' && b.order.sides;
  const front = b.turns.first;
  const running = b.open.first ?? b.parked.first;
  if (running) {
    if (sides === 'together' && front && opensWith(b, front, running)) openTurn(b, front);
    else if (b.open.size) playTurn(b, running);
    else return requestParked(b);
    return true;
  }
  b.active = undefined;
  const scheduled = b.timetable.length ? nextScheduled(b) : undefined;
  if (scheduled && scheduled.due <= b.time) place(b.agenda, scheduled);
  else if (front) {
    if (sides === 'picks' && !front.pinned) return stepPick(b, front);
    openTurn(b, front);
    // With nobody to show `turnStart` to, the next step is known.
    if (!b.hears.turnStart && !sides && front.stage === 'running' && !b.error) playTurn(b, front);
  } else if (b.stage !== 'playing' || !b.order.advance?.(scheduled?.due ?? Infinity)) endRound(b);
  return true;
}

/** Whether a coming turn belongs with those of the side that is at play. */
function opensWith(b: BattleRecord, turn: Turn, running: Turn): boolean {
  const { side, turns } = turn.actor;
  return (
    turn.stage === 'fresh' &&
    side === running.actor.side &&
    turns.every((each) => each.list === b.turns)
  );
}
