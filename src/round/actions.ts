import { attempt, blame, FAILED, report, sync } from '../model/calls.js';
import { isObject, need } from '../model/checks.js';
import { emitAction, emitCue } from '../model/emit.js';
import { grow, noteSide, progress } from '../model/progress.js';
import type { BattleRecord, Task } from '../model/record.js';
import { spareTask } from '../model/spares.js';
import { copyAction, featOf } from './action-shape.js';
import { fire } from './hooks.js';
import { drop, dropQueued, findTask, hold, release, unlist } from './queue.js';
import { closeRequests } from './requests.js';

/** Takes an action up, as far as `actionStart`, unless it fizzles or something must come first. */
export function beginAction(b: BattleRecord, task: Task): void {
  unlist(task);
  closeRequests(b);
  b.current = task;
  if (task.credit && task.stage === 'queued') progress(b);
  if (task.feat.canRun && !passes(b, task)) return;
  if (
    task.stage === 'queued' &&
    (b.rules.hooks.beforeAction || b.effects.size) &&
    !prepare(b, task)
  ) {
    return;
  }
  task.stage = 'started';
  b.yields = 0;
  noteSide(b, task.actor.side);
  if (
    b.order.timeline &&
    b.active?.actor === task.actor &&
    (task.source !== 'rules' || !task.cause)
  ) {
    (b.active.done ??= []).push(task.action);
  }
  emitAction(b, 'actionStart', task, b.hears.actionStart);
}

/** Runs the `beforeAction` hooks. Returns whether the action can start straight away. */
function prepare(b: BattleRecord, task: Task): boolean {
  task.stage = 'prepared';
  const outcome = fire(b, 'beforeAction', task.actor, task);
  if (outcome === 'none') return true;
  if (b.current !== task) return false;
  if (outcome === 'failed') failAction(b, task);
  else if (b.spawned.size || b.ending) {
    b.current = undefined;
    hold(task, b.agenda, b.agenda.first);
  } else return !task.feat.canRun || passes(b, task);
  return false;
}

/** Asks `canRun`, then `retarget`, and drops the action if neither lets it go on. */
function passes(b: BattleRecord, task: Task): boolean {
  const {
    actor,
    feat: { canRun, retarget },
  } = task;
  const ask = () =>
    attempt(b, 'canRun', actor, task.action, () => canRun!(b.queryCtx, task.action));
  let verdict = ask();
  if (verdict !== true && verdict !== FAILED && retarget) {
    const target = attempt(b, 'retarget', actor, task.action, () => retarget(b.ctx, task.action));
    if (b.current !== task) return false;
    if (target === FAILED) verdict = FAILED;
    else if (target !== undefined) {
      task.action = { ...task.action, target };
      verdict = ask();
    }
  }
  if (verdict === FAILED) failAction(b, task);
  else if (verdict !== true)
    drop(b, task, 'fizzled', typeof verdict === 'string' ? verdict : undefined);
  return verdict === true;
}

/** One step of the present action: its feat up to the next cue or the end, or else its hooks. */
export function continueAction(b: BattleRecord, task: Task): void {
  if (task.stage === 'ended') {
    fire(b, 'afterAction', task.actor, task);
    b.current = undefined;
    return;
  }
  b.subject = task.actor;
  try {
    if (!b.generator) {
      const result = task.feat.run(b.ctx, task.action);
      if (result) b.generator = asGenerator(result);
    }
    if (b.generator) {
      const step = b.generator.next();
      if (!step.done) {
        // A cue adds no work, so the loop guard counts them apart, for each action.
        if (++b.yields > b.rules.steps) grow(b);
        return emitCue(b, sync(step.value));
      }
      b.generator = undefined;
    }
  } catch (error) {
    report(b, blame(b, 'run', task.actor, task.action, error));
    return failAction(b, task);
  }
  task.stage = 'ended';
  release(b, task, 'discard');
  emitAction(b, 'actionEnd', task, b.hears.actionEnd);
  if (b.rules.hooks.afterAction || b.effects.size) return;
  b.current = undefined;
  spareTask(b, task);
}

function asGenerator(result: unknown): Iterator<unknown> | undefined {
  const generator = sync(result) as Partial<Generator>;
  return generator.next && generator.throw ? (generator as Generator) : undefined;
}

/** Drops the present action together with all that it queued. */
export function failAction(b: BattleRecord, task: Task): void {
  const { generator } = b;
  b.generator = undefined;
  // Lets the feat's `finally` blocks run.
  if (generator) attempt(b, 'run', task.actor, task.action, () => generator.return?.());
  drop(b, task, 'failed');
  dropQueued(b, (pending) => pending.cause?.id === task.id);
}

export function cancelAction(b: BattleRecord, id: number): boolean {
  const task = findTask(b, id);
  if (task) drop(b, task, 'cancelled');
  return !!task;
}

export function amendAction(b: BattleRecord, id: number, patch: unknown): boolean {
  need(isObject(patch), 'The patch', 'an object', patch);
  const task = findTask(b, id);
  if (!task) return false;
  const { card } = task.action;
  const amended = { ...task.action, ...patch };
  need(amended.card === card, 'The card of an amended action', 'left as it was', amended.card);
  task.feat = featOf(b.rules, amended, false);
  task.action = copyAction(amended, task.feat);
  return true;
}
