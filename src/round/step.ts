import { stepPrompt } from './requests/prompts.js';
import { ALL_EVENTS } from './event-types.js';
import { QUIET_STEPS } from './guard.js';
import type { Machine } from './machine.js';
import { runTurnStart, stepTurns } from './turns/play.js';
import { canRunStraight, runStraight } from './turns/straight.js';

/**
 * Plays until there is an event or an error to hand over, input is needed, or the moment
 * `until` has come. Returns `false` if there was nothing to do.
 */
export function advance(m: Machine, until = Infinity): boolean {
  const { journal, guard, calls, notices, fog } = m;
  const { events } = journal;
  let known = events.length;
  let moved = false;
  let hasOwnMoment = true;
  let steps = 0;
  let standing: string | undefined;
  calls.inRules = true;
  // The fog must know what each side was told, whether or not anyone is listening.
  if (fog) journal.wanted = ALL_EVENTS;
  const straight = until === Infinity && canRunStraight(m);
  try {
    for (let { moment } = journal; step(m, straight); moment = journal.moment) {
      notices?.flush();
      if (guard.addedWork) guard.countStep();
      if (++steps % QUIET_STEPS === 0) standing = guard.checkStandstill(standing);
      const hasNews = events.length > known || journal.error || journal.moment >= until;
      // The fog's own events wait for the next rest, since they have no moment to rest at.
      if (fog) {
        fog.judge(known);
        known = events.length;
      }
      if (hasNews) {
        journal.stepBegan = moment;
        return true;
      }
      moved = true;
      hasOwnMoment = journal.moment !== moment;
    }
  } finally {
    calls.inRules = false;
  }
  // Every place where an input can arrive needs a moment of its own.
  if (!hasOwnMoment) journal.countMoment();
  return moved;
}

/** Does the one thing that is next. Returns `false`, having changed nothing, if that is to wait. */
function step(m: Machine, straight: boolean): boolean {
  const { actions, round, turns, queue } = m;
  if (actions.frame) {
    if (m.beats?.frames.length) m.beats.step();
    else actions.step(actions.frame);
  } else if (round.ending) {
    if (round.phase === 'over') return false;
    if (m.waits.stack.length) m.waits.unwind();
    else round.finishBattle();
  } else if (round.phase === 'idle') round.start();
  else if (turns.active && turns.active.state === 'starting') runTurnStart(m, turns.active);
  else if (queue.followUps.size || queue.performed.size) queue.promote();
  else {
    const next = queue.agenda.first;
    if (!next) {
      if (m.waits.trail) return m.waits.step();
      if (round.phase === 'planning') return m.planning.step();
      return (straight && runStraight(m)) || stepTurns(m);
    }
    if (next.kind !== 'action') return stepPrompt(m, next);
    actions.begin(next);
  }
  return true;
}

/** Finishes a generator feat in mid-run, which leaves nothing in the battle but data. */
export const finishFeat = (m: Machine): void => stepWhile(m, () => !!m.actions.frame?.generator);

/** Finishes the present action, with its `afterAction` hooks, or runs it to its next wait. */
export const finishAction = (m: Machine): void => stepWhile(m, () => !!m.actions.frame);

function stepWhile(m: Machine, unfinished: () => boolean): void {
  m.calls.inRules = true;
  try {
    const { events } = m.journal;
    if (m.fog) m.journal.wanted = ALL_EVENTS;
    for (let known = events.length; unfinished() && step(m, false); known = events.length) {
      m.notices?.flush();
      if (m.guard.addedWork) m.guard.countStep();
      m.fog?.judge(known);
    }
  } finally {
    m.calls.inRules = false;
  }
}
