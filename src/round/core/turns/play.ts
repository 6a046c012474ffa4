import { place } from '../../../lists/place.js';
import { think } from '../planning/ai.js';
import { isSpent } from '../planning/price.js';
import type { Turn } from '../records.js';
import type { Own } from '../sealed.js';
import { actionsToPlay, nextAction } from '../stages.js';
import { stepPick } from './picks.js';
import type { TurnParts, TurnTaker } from './turns.js';

/** One step of the running turn, or towards the next. Returns `false` while it waits. */
export function stepTurns(m: TurnParts): boolean {
  const { turns, round, queue } = m;
  const front = turns.coming.first;
  const running = turns.open.first ?? turns.parked.first;
  if (running) {
    if (round.order.beats) m.beats!.stepTurns(front);
    else if (round.mode.playsAtOnce && opensWith(m, front, running)) openTurn(m, front!);
    else if (turns.open.size) playTurn(m, running);
    else return m.requests.askParked();
    return true;
  }
  turns.active = undefined;
  const scheduled = queue.nextScheduled();
  if (scheduled && scheduled.due <= round.time) queue.playNext(scheduled);
  else if (front) {
    if (round.mode.playsAtOnce && needsPick(m, front)) return stepPick(m, front);
    openTurn(m, front);
  } else if (round.phase !== 'playing' || !round.order.advance?.(scheduled?.due ?? Infinity)) {
    round.end();
  }
  return true;
}

/** Whether a side has yet to pick who takes a coming turn. */
export const needsPick = ({ round }: TurnParts, turn: Turn): boolean =>
  !turn.pinned && (!!turn.pool || round.order.sides === 'picks');

/** Whether a coming turn belongs with those of the side, or of the group, that is at play. */
export function opensWith({ round }: TurnParts, turn: Turn | undefined, running: Turn): boolean {
  if (!turn) return false;
  const { side, turns } = turn.actor;
  const belongs =
    round.order.sides === 'together'
      ? side === running.actor.side
      : turn.group > 0 && turn.group === running.group;
  return belongs && turn.state === 'fresh' && turns.every((each) => each.list === turn.list);
}

/** Starts, resumes or skips the turn at the front of the turn list. */
export function openTurn(m: TurnParts, turn: Own<Turn>): void {
  const { turns, round, journal } = m;
  const actor: TurnTaker = turn.actor;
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
  if (turn.pool) turns.picked!.add(actor.id);
  round.order.turnStarted?.(turn);
  m.resources?.refill(actor, 'turnStart');
  if (actor.skipsNextTurn) return skipTurn(m, turn);
  place(turns.open, turn);
  turns.active = turn;
  turn.state = m.rules.hooks.turnStart || m.effects.any ? 'starting' : 'running';
  journal.emitActor('turnStart', actor, journal.wanted.turnStart);
}

function resumeTurn(m: TurnParts, turn: Turn): void {
  const { actor } = turn;
  place(m.turns.open, turn);
  m.turns.active = turn;
  // An actor that did nothing but delay gets to choose again, or the delay would cost its turn.
  if (m.round.mode.playsAtOnce && !nextAction(m, actor) && !isSpent(m, actor, actor)) {
    m.planning.reopen(actor);
  }
  m.journal.emitActor('turnResumed', actor);
}

function skipTurn(m: TurnParts, turn: Turn): void {
  const { turns, journal, effects } = m;
  const actor: TurnTaker = turn.actor;
  actor.skipsNextTurn = false;
  turns.active = undefined;
  journal.emitActor('turnSkipped', actor);
  dropActions(m, turn);
  turns.close(turn);
  effects.countTurn(turn, 'turnStart');
  m.resources?.refill(actor, 'turnEnd');
  effects.countTurn(turn, 'turnEnd');
}

export function runTurnStart(m: TurnParts, turn: Own<Turn>): void {
  m.turns.active = turn;
  turn.state = 'running';
  m.hooks.fire('turnStart', turn.actor);
  m.effects.countTurn(turn, 'turnStart');
}

/** One step of an open turn. */
export function playTurn(m: TurnParts, turn: Own<Turn>): void {
  const { actor } = turn;
  if (turn.state === 'starting') return runTurnStart(m, turn);
  if (turn.state === 'ending' || turn.endsEarly) return endTurn(m, turn);
  if (!actor.committed && !m.round.mode.playsAtOnce && settlePlan(m, turn)) return;
  const task = turn.used ? undefined : nextAction(m, actor);
  if (task) {
    m.turns.active = turn;
    if (m.round.order.repeats) turn.used = m.turns.sharesPlan(turn);
    m.actions.begin(task);
  } else if (actor.committed) endTurn(m, turn);
  else choose(m, turn);
}

/**
 * An actor that has not planned, such as a newcomer, is put to the ai as its turn comes.
 * Returns whether it was.
 */
export function settlePlan(m: TurnParts, turn: Turn): boolean {
  const { actor } = turn;
  const isUpToAi =
    !!m.rules.ai &&
    m.round.stage.feats?.size !== 0 &&
    !actionsToPlay(m, actor).some(({ source }) => source === 'input');
  if (isUpToAi) {
    m.turns.active = turn;
    think(m, actor, actor);
  }
  m.planning.commitQuietly(actor);
  return isUpToAi;
}

/** Drops what a turn would still have played. What is for a later turn or stage stays. */
function dropActions(m: TurnParts, turn: Turn): void {
  const most = turn.used ? 0 : m.turns.sharesPlan(turn) ? 1 : Infinity;
  for (const task of actionsToPlay(m, turn.actor).slice(0, most)) m.queue.drop(task, 'cancelled');
}

/** Has the ai choose, or else parks the turn to wait for input. */
export function choose(m: TurnParts, turn: Turn): void {
  const { turns } = m;
  const before = turns.active;
  turns.active = turn;
  if (!m.requests.find(turn) && think(m, turn.actor, turn.actor)) return;
  if (turn.list !== turns.open || turn.endsEarly || nextAction(m, turn.actor)) return;
  // It may be only its last action that has satisfied `canCommit`.
  if (m.rules.autoCommit && m.rules.canCommit && turn.actor.spent > 0 && !m.requests.find(turn)) {
    m.planning.autoCommit(turn.actor, turn.actor);
    if (turn.actor.committed) return;
  }
  place(turns.parked, turn);
  // Of a side's open turns, the one that last acted stays the active one.
  turns.active = before?.list === turns.parked ? before : turns.parked.first;
}

export function endTurn(m: TurnParts, turn: Own<Turn>): void {
  const { turns, journal, effects } = m;
  const { actor } = turn;
  if (turn.state !== 'ending') {
    turn.state = 'ending';
    m.requests.closeFor(turn);
    if (turn.endsEarly) dropActions(m, turn);
    m.resources?.refill(actor, 'turnEnd');
    if (m.rules.hooks.turnEnd || effects.any || m.notices?.areDue()) {
      turns.active = turn;
      m.hooks.fire('turnEnd', actor);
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
