import { QUIET_STEPS } from './guard.js';
import type { Parts } from './parts.js';
import { stepPrompt } from './requests/prompts.js';
import { canRunStraight } from './turns/straight.js';

/** A stretch of play that no driver asked for, and that goes on whatever events it sends. */
export interface Errand {
  /** Asked before each step. */
  goesOn(): boolean;
  /** If given, the round stands still, and so many of the outermost waits are left alone. */
  aloneAbove?: number;
}

/**
 * The one loop. It plays until there is an event or an error to hand over, input is needed, or the
 * moment `until` has come; or else for as long as an errand goes on. Returns `false` if there was
 * nothing to do.
 */
export function advance(m: Parts, until = Infinity, errand?: Errand): boolean {
  const { journal, guard, calls } = m;
  const straight = !errand && until === Infinity && canRunStraight(m);
  const { events } = journal;
  const hasAftermath = !!(m.notices ?? m.fog);
  let steps = 0;
  let standing: string | undefined;
  let hasOwnMoment = true;
  m.fog?.beforePlay();
  calls.setPlaying(true);
  try {
    while (!errand || errand.goesOn()) {
      const { moment } = journal;
      const known = events.length;
      if (!step(m, straight, errand?.aloneAbove)) break;
      // Not by a remainder, since V8 would divide at every step.
      if (++steps > QUIET_STEPS) {
        standing = guard.checkStandstill(standing);
        steps = 1;
      }
      const hasEvents =
        hasAftermath || guard.addedWork ? afterStep(m, known) : events.length > known;
      if (errand) continue;
      if (hasEvents || journal.error || journal.moment >= until) {
        journal.noteStepBegan(moment);
        return true;
      }
      hasOwnMoment = journal.moment !== moment;
    }
  } finally {
    calls.setPlaying(false);
  }
  // Every place where an input can arrive needs a moment of its own.
  if (!hasOwnMoment) journal.countMoment();
  return steps > 0;
}

/** Does the one thing that is next. Returns `false`, having changed nothing, if that is to wait. */
function step(m: Parts, straight: boolean, aloneAbove: number | undefined): boolean {
  const { frames, round, turns, queue } = m;
  const isAlone = aloneAbove !== undefined;
  if (frames.present) {
    if (frames.together.length) m.beats!.step();
    else m.actions.step(frames.present);
  } else if (round.ending) {
    if (round.phase === 'over') return false;
    if (frames.waiting.length > (aloneAbove ?? 0)) m.waits.unwind();
    else round.finishBattle();
  } else if (round.phase === 'idle' && !isAlone) round.start();
  else if (turns.active?.state === 'starting' && !isAlone) turns.runStartHooks();
  else if (queue.followUps.size || queue.performed.size) queue.promote();
  else if (queue.agenda.first) {
    const next = queue.agenda.first;
    if (next.kind !== 'action') return stepPrompt(m, next);
    m.actions.begin(next);
  } else if (frames.waiting.length > (aloneAbove ?? 0)) return m.waits.step();
  else if (isAlone) return false;
  else if (round.cutShort) return turns.cut() || turns.step(false);
  else return round.phase === 'planning' ? m.planning.step() : turns.step(straight);
  return true;
}

/** What follows every step, whose events start at index `known`. Returns whether it has sent any. */
export function afterStep({ journal, notices, guard, fog }: Parts, known: number): boolean {
  notices?.flush();
  if (guard.addedWork) guard.countStep();
  // The fog's own events wait for the next rest, since they have no moment to rest at.
  const hasEvents = journal.events.length > known;
  fog?.judge(known);
  return hasEvents;
}

/** Finishes a generator feat in mid-run, which leaves nothing in the battle but data. */
export const finishFeat = (m: Parts): void =>
  void advance(m, Infinity, { goesOn: () => !!m.frames.present?.generator });

/** Finishes the present action, with its `afterAction` hooks, or runs it to its next wait. */
export const finishAction = (m: Parts): void =>
  void advance(m, Infinity, { goesOn: () => !!m.frames.present });
