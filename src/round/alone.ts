import type { AnyEvent } from '../model/any-game.js';
import type { Context } from '../model/context.js';
import type { Action, ActionId, Id } from '../model/game.js';
import type { Random } from '../random/random.js';
import type { AllParts } from './all-parts.js';
import { perform } from './core/actions/by-rule.js';
import { ALL_EVENTS } from './core/event-types.js';
import { actorActionOf, type Request, type Task } from './core/records.js';
import { firstPicks } from './core/requests/answers.js';
import { advance, afterStep } from './core/step.js';
import { billFor } from './pay.js';

/** What is played while the round stands still. */
export interface Solo {
  /** An action, or else a rule that runs for nobody and may queue some. One that is to `pay` has been checked. */
  start:
    | { actor: Id; action: unknown; pay?: boolean }
    | { rule: string; run: (ctx: Context) => unknown };
  /**
   * Answers a request that play has stopped at, by sending an input. It may also `'giveUp'`, as a
   * timeout would but with no hook, or `'stop'` play there.
   */
  answer(request: Request): 'sent' | 'giveUp' | 'stop';
  /** Stands in for `ctx.random`. */
  random?: Random | undefined;
}

/** What came of playing something alone. */
export interface Played {
  /** The id of the action that it started with. */
  id: ActionId | undefined;
  events: AnyEvent[];
  /** It stands at a request that was not answered. */
  stopped: boolean;
}

/**
 * Plays a solo and all that it sets off. As at a wait, the work that was queued before stands
 * aside. The first error of a rule is thrown at the end. The battle must be between actions, or
 * else a copy that is never played on.
 */
export function playAlone(m: AllParts, solo: Solo): Played {
  const { queue, journal, round, frames, beats, dice } = m;
  const from = journal.events.length;
  const depth = frames.waiting.length;
  const listed = beats?.listed;
  // First, since a cost may read what is about to stand aside.
  const pay =
    'pay' in solo.start && solo.start.pay
      ? billFor(m, solo.start.actor, solo.start.action as Action)
      : undefined;
  m.fog?.beforePlay();
  m.calls.noteChange();
  queue.promote();
  queue.openLevel();
  frames.leave();
  frames.endBeat();
  m.requests.closeAll();
  m.guard.noteInput();
  journal.want(ALL_EVENTS);
  dice.lendRules(solo.random);

  let id;
  let stopped = false;
  try {
    id = start(m, solo, pay);
    afterStep(m, from);
    while (!stopped) {
      advance(m, Infinity, { aloneAbove: depth, goesOn: () => endLoneBeat(m, depth) });
      const [request] = m.requests.open;
      if (!request || round.ending) break;
      const answer = solo.answer(request);
      if (answer === 'giveUp') giveUp(m, request);
      stopped = answer === 'stop';
    }
  } finally {
    dice.lendRules(undefined);
    if (!stopped) {
      // Empty, unless the start threw after it had queued something.
      queue.dropLevel('failed');
      queue.closeLevel();
    }
    if (!round.ending) beats?.list(listed);
  }
  journal.throwError();
  return { id, events: journal.events.slice(from), stopped };
}

function start(m: AllParts, { start }: Solo, pay?: (task: Task) => void): ActionId | undefined {
  if ('rule' in start)
    return void m.calls.call('change', start.rule, undefined, undefined, () => start.run(m.ctx));
  const task = perform(m, start.actor, start.action);
  pay?.(task);
  // Under `byBeats` it is a beat of its own.
  if (m.round.order.beats) m.beats?.list([actorActionOf(task)]);
  return task.id;
}

/** As in a real beat, follow-ups come after it. */
function endLoneBeat({ beats, frames, queue }: AllParts, depth: number): true {
  const isBetween = !frames.present && frames.waiting.length === depth;
  if (beats?.listed && isBetween && !queue.find(beats.listed[0]!.id)) beats.list(undefined);
  return true;
}

function giveUp({ requests, queue }: AllParts, request: Request): void {
  if (request.kind === 'choice') requests.answerChoice(request.asker, firstPicks(request.asker));
  else if ('prompt' in request) queue.drop(request.prompt, 'cancelled');
}
