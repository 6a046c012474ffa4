import { heapPeek, heapPush } from '../lists/heap.js';
import type { IntrusiveList } from '../lists/intrusive-list.js';
import { emit } from '../model/emit.js';
import type { DropReason } from '../model/events.js';
import type { ActorAction, Id } from '../model/game.js';
import { FULL_CREDIT, grow } from '../model/progress.js';
import {
  byId,
  makeGhost,
  makeTask,
  type Actor,
  type BattleRecord,
  type Pending,
  type Task,
} from '../model/record.js';
import { place } from '../model/turn-list.js';
import { copyAction, featOf } from './action-shape.js';
import { checkCards, moveCards } from './cards.js';
import { closeRequest, wake } from './requests.js';

// Every pending action is in exactly one list. It enters by `admit` and leaves by `release`.

export function admit(b: BattleRecord, task: Task, list: IntrusiveList<Pending>): void {
  if (list === task.actor.actions) list.push(task);
  else hold(task, list);
  if (task.actor.deck) moveCards(task.actor, task.action, 'hand', 'reserved');
  b.index?.set(task.id, task);
}

/** Lists something outside its actor's action list, where the actor's leaving can still find it. */
export function hold(pending: Pending, list: IntrusiveList<Pending>, before?: Pending): void {
  place(list, pending, before);
  (pending.actor.loose ??= new Set()).add(pending);
}

export function unlist(pending: Pending): void {
  pending.list?.remove(pending);
  pending.actor.loose?.delete(pending);
}

export function release(b: BattleRecord, task: Task, cardsTo: 'hand' | 'discard'): void {
  if (task.actor.deck) moveCards(task.actor, task.action, 'reserved', cardsTo);
  b.index?.delete(task.id);
}

export function drop(
  b: BattleRecord,
  pending: Pending,
  reason: DropReason,
  message?: string,
): void {
  unlist(pending);
  if (pending.kind === 'action') {
    if (b.current === pending) b.current = undefined;
    release(b, pending, reason === 'retracted' ? 'hand' : 'discard');
    const { actor, id, action, cause } = pending;
    // With the side, since a view may get this after the actor has left.
    const fields = { actor: actor.id, side: actor.side, id, action, cause, reason };
    emit(b, 'actionDropped', message ? { ...fields, message } : fields);
  } else {
    closeRequest(b, pending);
    pending.actor.asks &&= pending.actor.asks.filter((ask) => ask !== pending);
    dropAll(b, pending.actions, reason);
  }
}

export function dropAll(b: BattleRecord, list: IntrusiveList<Pending>, reason: DropReason): void {
  while (list.first) drop(b, list.first, reason);
}

/** Drops what the rules queued, oldest first, wherever it `matches`. For failures only: O(n). */
export function dropQueued(b: BattleRecord, matches: (pending: Pending) => boolean): void {
  for (const pending of allPending(b).filter(matches).sort(byId)) {
    if (pending.list && (pending.kind !== 'action' || pending.source === 'rules')) {
      drop(b, pending, 'failed');
    }
  }
}

export function allPending(b: BattleRecord): Pending[] {
  const all: Pending[] = [];
  const add = (list: IntrusiveList<Pending>) => {
    for (let pending = list.first; pending; pending = pending.next) {
      if (pending.kind === 'ask') add(pending.actions);
      all.push(pending);
    }
  };
  [b.urgent, b.spawned, b.agenda].forEach(add);
  for (let actor = b.actors.first; actor; actor = actor.next) add(actor.actions);
  add(b.later);
  return all;
}

/** An action that can still be cancelled or amended. */
export function findTask(b: BattleRecord, id: number): Task | undefined {
  if (!b.index) {
    b.index = new Map();
    for (const each of [...allPending(b), b.current]) {
      if (each?.kind === 'action') b.index.set(each.id, each);
    }
  }
  const task = b.index.get(id);
  return task?.stage === 'queued' || task?.stage === 'prepared' ? task : undefined;
}

/** The present action, as the cause of what it queues. It holds no chain, so memory stays flat. */
export function asCause(b: BattleRecord): ActorAction | undefined {
  const task = b.current;
  return task && { id: task.id, actor: task.actor.id, action: task.action };
}

/** Queues for a rule or the host, with no `canDeclare` and no cost. */
export function queueByRule(
  b: BattleRecord,
  id: Id,
  given: unknown,
  list: IntrusiveList<Pending> | 'own',
): Task {
  const feat = featOf(b.rules, given, false);
  const action = copyAction(given, feat);
  const actor = b.byId.get(id) ?? makeGhost(id, b.subject?.id === id ? b.subject.side : id);
  if (!actor.gone) checkCards(actor, action);
  const task = makeTask(++b.lastAction, actor, feat, action, 'rules', asCause(b));
  if (b.current) task.credit = Math.max(0, b.current.credit - 1);
  else if (!b.inRule || /round(Start|End)$/.test(b.hook)) task.credit = FULL_CREDIT;
  if (actor.gone) drop(b, task, 'left');
  else {
    admit(b, task, list === 'own' ? actor.actions : list);
    if (list === 'own') wake(b, actor);
    if (b.inRule) grow(b, feat.name);
  }
  return task;
}

export function schedule(b: BattleRecord, id: Id, given: unknown, after: number): Task {
  const task = queueByRule(b, id, given, b.later);
  task.due = b.time + after;
  if (after) task.credit = FULL_CREDIT;
  heapPush(b.timetable, task);
  return task;
}

export const nextScheduled = (b: BattleRecord): Task | undefined =>
  heapPeek(b.timetable, (task) => task.list === b.later);

/** Moves a whole list to the front of the agenda, in order. */
export function promote(b: BattleRecord, list: IntrusiveList<Pending>): void {
  for (let pending; (pending = list.pop());) b.agenda.unshift(pending);
}

export const queuedBy = (actor: Actor) =>
  [...(actor.asks?.at(-1)?.actions.toArray() ?? []), ...actor.actions.toArray()].map((task) => ({
    id: (task as Task).id,
    action: (task as Task).action,
  }));
