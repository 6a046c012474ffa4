import { isObject, need } from '../../../data/checks.js';
import type { Id } from '../../../model/game.js';
import { copyAction, featOf } from '../../../rules/actions.js';
import { FULL_TRUST } from '../guard.js';
import type { Parts } from '../parts.js';
import { makeTask, type Task } from '../records.js';
import type { Own } from '../sealed.js';
import { checkCards } from './cards.js';
import type { PendingList } from './queue.js';

// How rules and the host queue and change actions: with no `canDeclare` and no cost.

/** Ordinary follow-ups go to the front of the agenda, so one at its back plays after them all. */
export const followUp = (m: Parts, id: Id, given: unknown, last: boolean): Task =>
  add(m, newTask(m, id, given), last ? m.queue.agenda : m.queue.followUps);

/** The action of a `ctx.play`, in no list yet. It is never progress, or a feat could play for ever. */
export function playInside(m: Parts, id: Id, given: unknown): Task {
  const task = newTask(m, id, given);
  task.trust = 0;
  return task;
}

export const perform = (m: Parts, id: Id, given: unknown): Task =>
  add(m, newTask(m, id, given), m.queue.performed);

export function enqueue(m: Parts, id: Id, given: unknown): Task {
  const task = newTask(m, id, given);
  add(m, task, task.actor.actions);
  m.turns.wake(task.actor);
  return task;
}

export function schedule(m: Parts, id: Id, given: unknown, after: number): Task {
  const task = newTask(m, id, given);
  task.due = m.round.time + after;
  if (after) {
    task.trust = FULL_TRUST;
    task.depth = 0;
  }
  return add(m, task, m.queue.scheduled);
}

function newTask(m: Parts, id: Id, given: unknown): Own<Task> {
  const { rules, roster, calls, queue, frames } = m;
  const feat = featOf(rules, given, false);
  const action = copyAction(given, feat);
  const actor = roster.findOrGhost(id);
  if (!actor.gone) checkCards(actor, action);
  const task = makeTask(queue.newId(), actor, feat, action, 'rules', frames.asCause());
  task.stage = m.stages?.current;
  if (frames.present) task.trust = Math.max(0, frames.present.task.trust - 1);
  else if (!calls.inRules || calls.inRoundHook) task.trust = FULL_TRUST;
  if (task.trust < FULL_TRUST) task.depth = m.guard.nextDepth();
  return task;
}

function add({ queue, calls, guard }: Parts, task: Task, list: PendingList): Task {
  if (queue.admitOrDrop(task, list) && calls.inRules) guard.noteWork(task.feat.name);
  return task;
}

export function cancel({ queue }: Parts, id: number): boolean {
  const task = queue.find(id);
  if (task) queue.drop(task, 'cancelled');
  return !!task;
}

export function amend({ queue, rules }: Parts, id: number, patch: unknown): boolean {
  need(isObject(patch), 'The patch', 'an object', patch);
  const task: Own<Task> | undefined = queue.find(id);
  if (!task) return false;
  const { card } = task.action;
  const amended = { ...task.action, ...patch };
  need(amended.card === card, 'The card of an amended action', 'left as it was', amended.card);
  const feat = featOf(rules, amended, false);
  need(
    !task.actor.gone || feat.outlivesActor,
    'The feat of an actor that has left',
    'one that outlives it',
    feat.name,
  );
  task.feat = feat;
  task.action = copyAction(amended, task.feat);
  return true;
}
