import { place } from '../../lists/place.js';
import { fire } from '../effects/hooks.js';
import type { Machine } from '../machine.js';
import { think } from '../planning/ai.js';
import { isSpent } from '../planning/price.js';
import type { Task, Turn } from '../records.js';
import { stepPick } from './picks.js';
import { bySerial } from './turns.js';

/** One step of the running turn, or towards the next. Returns `false` while it waits. */
export function stepTurns(m: Machine): boolean {
  const { turns, round, queue } = m;
  // Always a string, as V8 compares mixed types through a slow call.
  const sides = (round.mode.playsAtOnce && round.order.sides) || 'singly';
  const front = turns.coming.first;
  const running = turns.open.first ?? turns.parked.first;
  if (running) {
    if (sides === 'together' && front && opensWith(front, running)) openTurn(m, front);
    else if (turns.open.size) playTurn(m, running);
    else return askParked(m);
    return true;
  }
  turns.active = undefined;
  const scheduled = queue.nextScheduled();
  if (scheduled && scheduled.due <= round.time) queue.playNext(scheduled);
  else if (front) {
    if (sides === 'picks' && !front.pinned) return stepPick(m, front);
    openTurn(m, front);
  } else if (round.phase !== 'playing' || !round.order.advance?.(scheduled?.due ?? Infinity)) {
    round.end();
  }
  return true;
}

/** Whether a coming turn belongs with those of the side that is at play. */
function opensWith(turn: Turn, running: Turn): boolean {
  const { side, turns } = turn.actor;
  return (
    turn.state === 'fresh' &&
    side === running.actor.side &&
    turns.every((each) => each.list === turn.list)
  );
}

/** Opens a request for each parked turn that lacks one. Returns `false` if there was none. */
function askParked({ turns, requests }: Machine): boolean {
  if (requests.open.size >= turns.parked.size) return false;
  for (const turn of turns.parked.toArray().sort(bySerial)) {
    if (!requests.find(turn)) requests.ask(turn.actor, { kind: 'turn', turn });
  }
  return true;
}

/** Starts, resumes or skips the turn at the front of the turn list. */
function openTurn(m: Machine, turn: Turn): void {
  const { turns, round, journal } = m;
  const { actor } = turn;
  // A turn that opens with its side takes nobody's place.
  if (turns.open.size || turns.parked.size) turns.vacancies?.passOn(turn);
  else {
    turns.vacancies?.lapse(turn);
    m.requests.closeAll();
  }
  if (turn.state !== 'fresh') return resumeTurn(m, turn);
  turn.serial = ++turns.lastSerial;
  turn.elapsed = 0;
  if (turn.original) m.guard.noteProgress();
  if (!turn.extra) actor.playedInRound = round.number;
  round.order.turnStarted?.(turn);
  if (actor.skipsNextTurn) return skipTurn(m, turn);
  place(turns.open, turn);
  turns.active = turn;
  turn.state = m.rules.hooks.turnStart || m.effects.any ? 'starting' : 'running';
  journal.emitActor('turnStart', actor, journal.wanted.turnStart);
}

function resumeTurn(m: Machine, turn: Turn): void {
  const { actor } = turn;
  place(m.turns.open, turn);
  m.turns.active = turn;
  // An actor that did nothing but delay gets to choose again, or the delay would cost its turn.
  if (m.round.mode.playsAtOnce && !actor.actions.size && !isSpent(m, actor, actor)) {
    m.planning.reopen(actor);
  }
  m.journal.emitActor('turnResumed', actor);
}

function skipTurn({ turns, journal, queue, effects }: Machine, turn: Turn): void {
  const { actor } = turn;
  actor.skipsNextTurn = false;
  turns.active = undefined;
  journal.emitActor('turnSkipped', actor);
  queue.dropAll(actor.actions, 'cancelled');
  turns.close(turn);
  effects.countTurn(turn, 'turnStart');
  effects.countTurn(turn, 'turnEnd');
}

export function runTurnStart(m: Machine, turn: Turn): void {
  m.turns.active = turn;
  turn.state = 'running';
  fire(m, 'turnStart', turn.actor);
  m.effects.countTurn(turn, 'turnStart');
}

/** One step of an open turn. */
function playTurn(m: Machine, turn: Turn): void {
  const { actor } = turn;
  if (turn.state === 'starting') return runTurnStart(m, turn);
  if (turn.state === 'ending' || turn.endsEarly) return endTurn(m, turn);
  if (!actor.committed && !m.round.mode.playsAtOnce) return settlePlan(m, turn);
  if (actor.actions.first) {
    m.turns.active = turn;
    m.actions.begin(actor.actions.first as Task);
  } else if (actor.committed) endTurn(m, turn);
  else choose(m, turn);
}

/** An actor that has not planned, such as a newcomer, is put to the ai as its turn comes. */
function settlePlan(m: Machine, turn: Turn): void {
  const { actor } = turn;
  const isUpToAi =
    m.rules.ai && !actor.actions.toArray().some((task) => (task as Task).source === 'input');
  if (isUpToAi) {
    m.turns.active = turn;
    think(m, actor, actor);
  }
  m.planning.commitQuietly(actor);
  if (!isUpToAi) playTurn(m, turn);
}

/** Has the ai choose, or else parks the turn to wait for input. */
function choose(m: Machine, turn: Turn): void {
  const { turns } = m;
  const before = turns.active;
  turns.active = turn;
  if (!m.requests.find(turn) && think(m, turn.actor, turn.actor)) return;
  if (turn.list !== turns.open || turn.endsEarly || turn.actor.actions.size) return;
  place(turns.parked, turn);
  // Of a side's open turns, the one that last acted stays the active one.
  turns.active = before?.list === turns.parked ? before : turns.parked.first;
}

function endTurn(m: Machine, turn: Turn): void {
  const { turns, journal, effects } = m;
  const { actor } = turn;
  if (turn.state !== 'ending') {
    turn.state = 'ending';
    m.requests.closeFor(turn);
    if (turn.endsEarly) m.queue.dropAll(actor.actions, 'cancelled');
    if (m.rules.hooks.turnEnd || effects.any) {
      turns.active = turn;
      fire(m, 'turnEnd', actor);
      // What the hooks queued plays within the turn, which then comes back here.
      effects.countTurn(turn, 'turnEnd');
      return effects.endWithTurn(turn);
    }
  }
  turns.active = undefined;
  journal.emitActor('turnEnd', actor, journal.wanted.turnEnd);
  turns.close(turn);
  // For those that the end hooks' follow-ups added.
  effects.endWithTurn(turn);
  m.spares.keepTurn(turn);
}
