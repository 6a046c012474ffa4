import type { AnyEvent } from '../model/any-game.js';
import type { Id } from '../model/game.js';
import { perform } from '../round/actions/by-rule.js';
import { ALL_EVENTS } from '../round/event-types.js';
import type { Machine } from '../round/machine.js';
import { actorActionOf, type Request, type Task } from '../round/records.js';
import { stepPrompt } from '../round/requests/prompts.js';

/** Answers a request that play has stopped at. Returns `false` to leave play there. */
export type Answer = (request: Request) => boolean;

/** What came of playing something alone. */
export interface Played {
  events: AnyEvent[];
  /** It stands at a request that was not answered. */
  stopped: boolean;
}

/** Queues an action for `playAlone`. Under `byBeats` it is a beat of its own. */
export function queueAction(m: Machine, actor: Id, action: unknown): Task {
  const task = perform(m, actor, action);
  if (m.beats && m.round.order.beats) m.beats.listed = [actorActionOf(task)];
  return task;
}

/**
 * Plays what `start` queues and all that it sets off, while the round stands still. As at a wait,
 * the work that was queued before stands aside. The first error of a rule is thrown at the end.
 * The battle must be between actions, or else a copy that is never played on.
 */
export function playAlone(m: Machine, start: () => void, answer: Answer): Played {
  const { queue, journal, round, waits, beats } = m;
  const from = journal.events.length;
  const depth = waits.stack.length;
  const { listed } = beats ?? {};
  queue.promote();
  queue.openLevel();
  m.actions.frame = undefined;
  if (beats) beats.frames = [];
  m.requests.closeAll();
  m.guard.noteInput();
  journal.wanted = ALL_EVENTS;

  let stopped = false;
  try {
    start();
    afterStep(m, from);
    while (!stopped) {
      while (inStep(m, () => step(m, depth)));
      const [request] = m.requests.open;
      if (!request || round.ending) break;
      stopped = !answer(request);
    }
    if (round.ending) inStep(m, () => round.finishBattle());
  } finally {
    if (!stopped) {
      // Empty, unless `start` threw after it had queued something.
      queue.dropLevel('failed');
      queue.closeLevel();
    }
    if (beats && !round.ending) beats.listed = listed;
  }
  journal.throwError();
  return { events: journal.events.slice(from), stopped };
}

/** The machine's step without turns and rounds. It leaves the `depth` outermost waits alone. */
function step(m: Machine, depth: number): boolean {
  const { actions, queue, waits, round, beats } = m;
  const isInWait = waits.stack.length > depth;
  // As in a real beat, follow-ups come after it.
  if (beats?.listed && !actions.frame && !isInWait && !queue.find(beats.listed[0]!.id))
    beats.listed = undefined;
  if (actions.frame) actions.step(actions.frame);
  else if (round.ending) {
    if (!isInWait) return false;
    waits.unwind();
  } else if (queue.followUps.size || queue.performed.size) queue.promote();
  else {
    const next = queue.agenda.first;
    if (!next) return isInWait && waits.step();
    if (next.kind !== 'action') return stepPrompt(m, next);
    actions.begin(next);
  }
  return true;
}

function inStep<T>(m: Machine, run: () => T): T {
  const known = m.journal.events.length;
  m.calls.inRules = true;
  try {
    const result = run();
    afterStep(m, known);
    return result;
  } finally {
    m.calls.inRules = false;
  }
}

function afterStep({ notices, guard, fog }: Machine, known: number): void {
  notices?.flush();
  if (guard.addedWork) guard.countStep();
  fog?.judge(known);
}
