import { heapPeek, heapPush } from '../../../lists/heap.js';
import { IntrusiveList } from '../../../lists/intrusive-list.js';
import { place } from '../../../lists/place.js';
import type { ReadonlyList } from '../../../lists/readonly-list.js';
import type { DropReason } from '../../../model/events.js';
import type { QueuedAction } from '../../../model/game.js';
import { secrecyOf } from '../journal.js';
import type { Parts } from '../parts.js';
import {
  byId,
  hasNotStarted,
  type Actor,
  type Pending,
  type Prompt,
  type Task,
} from '../records.js';
import type { Own } from '../sealed.js';
import { moveCards } from './cards.js';

export type PendingList = ReadonlyList<Pending>;

/** Every list of pending work is the queue's to change, wherever it is kept. */
type OwnList = IntrusiveList<Pending>;

/**
 * All that waits to be played. Each pending action is in exactly one list: its actor's, an ask's,
 * or one of these. It enters by `admit` and leaves by `retire`.
 */
export class Queue {
  /** What plays before the turn goes on. It takes the place of a call stack. */
  agenda: OwnList = new IntrusiveList();
  /** What the present action or hook has queued. It goes to the front of the agenda afterwards. */
  followUps: OwnList = new IntrusiveList();
  /** What the host performed. It goes ahead even of those. */
  readonly performed: OwnList = new IntrusiveList();
  /** What each waiting feat has set aside, outermost first. */
  readonly levels: { readonly agenda: PendingList; readonly followUps: PendingList }[] = [];
  readonly scheduled: OwnList = new IntrusiveList();
  /** The actions of a beat that have yet to start. */
  readonly nextBeat: OwnList = new IntrusiveList();
  /** The last id given to an action or a prompt. */
  lastId = 0;
  /** The scheduled actions as a heap, soonest first. */
  private timetable: Task[] = [];
  /** Tasks by id. Built on first use in a round, since keeping it costs more than playing. */
  private index: Map<number, Task> | undefined = undefined;

  constructor(private readonly m: Parts) {}

  newId(): number {
    return ++this.lastId;
  }

  /** Sets aside the next whole block of ids, and gives its start. */
  reserveIds(size: number): number {
    const start = (Math.floor(this.lastId / size) + 1) * size;
    this.lastId = start + size - 1;
    return start;
  }

  admit(task: Task, list: PendingList, before?: Pending): void {
    if (list === task.actor.actions) (list as OwnList).push(task);
    else this.hold(task, list, before);
    if (task.actor.deck) moveCards(task.actor, task.action, 'hand', 'reserved');
    this.index?.set(task.id, task);
  }

  /** Admits an action, unless its actor has left and takes it along. Returns whether it did. */
  admitOrDrop(task: Task, list: PendingList): boolean {
    const plays = !task.actor.gone || task.feat.outlivesActor;
    if (!plays) this.drop(task, 'left');
    // It will have no turn to play its own list in.
    else this.admit(task, task.actor.gone && list === task.actor.actions ? this.followUps : list);
    return plays;
  }

  /** A feat waits: what was queued stands aside until it carries on. */
  openLevel(): void {
    this.levels.push({ agenda: this.agenda, followUps: this.followUps });
    this.agenda = new IntrusiveList();
    this.followUps = new IntrusiveList();
  }

  closeLevel(): void {
    const { agenda, followUps } = this.levels.pop()!;
    this.agenda = agenda as OwnList;
    this.followUps = followUps as OwnList;
  }

  dropLevel(reason: DropReason): void {
    this.dropAll(this.followUps, reason);
    this.dropAll(this.agenda, reason);
  }

  /** Lists something outside its actor's action list. */
  hold(pending: Pending, list: PendingList, before?: Pending): void {
    const actor: Own<Actor, 'pendingElsewhere'> = pending.actor;
    place(list as OwnList, pending, before);
    (actor.pendingElsewhere ??= new Set()).add(pending);
    if (list === this.scheduled) heapPush(this.timetable, pending as Task);
  }

  playNext(pending: Pending): void {
    this.hold(pending, this.agenda, this.agenda.first);
  }

  unlist(pending: Pending): void {
    pending.list?.remove(pending);
    pending.actor.pendingElsewhere?.delete(pending);
  }

  /** Lets go of an action that has ended or was dropped. */
  retire(task: Task, cardsTo: 'hand' | 'discard'): void {
    if (task.actor.deck) moveCards(task.actor, task.action, 'reserved', cardsTo);
    this.index?.delete(task.id);
  }

  /** Puts what was just queued or performed at the front of the agenda, in order. */
  promote(): void {
    for (let next; (next = this.followUps.pop() ?? this.performed.pop());)
      this.agenda.unshift(next);
  }

  /** From now on, its actor's declarations go to this ask. */
  beginAsk(ask: Own<Prompt, 'begun'>): void {
    const actor: Own<Actor, 'asks'> = ask.actor;
    ask.begun = true;
    actor.asks = [...(actor.asks ?? []), ask];
  }

  nextScheduled(): Task | undefined {
    if (!this.timetable.length) return;
    return heapPeek(this.timetable, (task) => task.list === this.scheduled);
  }

  drop(pending: Pending, reason: DropReason, message?: string): void {
    const { actions, journal, requests } = this.m;
    this.unlist(pending);
    if (pending.kind === 'action') {
      // A secret is out once its action has started, so other sides must get this end too.
      const { secret } = pending.stage?.planning ?? this.m.round.mode;
      const isRevealed = secret && pending.state === 'started' && reason !== 'failed';
      actions.dropped(pending, reason);
      this.tidyTimetable();
      this.retire(pending, reason === 'retracted' ? 'hand' : 'discard');
      const { actor, id, action, cause } = pending;
      // With the side, since a view may get this after the actor has left.
      const fields = {
        actor: actor.id,
        side: actor.side,
        id,
        action,
        cause,
        reason,
        ...secrecyOf(pending),
        ...(isRevealed && { started: true as const }),
      };
      journal.emit('actionDropped', message ? { ...fields, message } : fields);
    } else {
      requests.closeFor(pending);
      const actor: Own<Actor, 'asks'> = pending.actor;
      actor.asks &&= actor.asks.filter((ask) => ask !== pending);
      this.dropAll(pending.actions, reason);
    }
  }

  dropAll(list: PendingList, reason: DropReason): void {
    while (list.first) this.drop(list.first, reason);
  }

  /** Drops what the rules queued, oldest first, wherever it `matches`. For failures only: O(n). */
  dropQueuedByRules(matches: (pending: Pending) => boolean): void {
    for (const pending of this.all().filter(matches).sort(byId)) {
      const byRules = pending.kind !== 'action' || pending.source === 'rules';
      if (pending.list && byRules) this.drop(pending, 'failed');
    }
  }

  /** Drops all that would play before any turn goes on, to break a loop. */
  dropAllDue(): void {
    this.dropLevel('failed');
    for (let task; (task = this.nextScheduled()) && task.due <= this.m.round.time;) {
      this.drop(task, 'failed');
    }
  }

  /** An actor has left, and takes along all that it had pending, but for feats that outlive it. */
  release(actor: Actor): void {
    const outlives = (pending: Pending) => pending.kind === 'action' && pending.feat.outlivesActor;
    if (this.m.rules.remembersSides) {
      for (const { actions } of [...(actor.asks ?? []), actor]) {
        for (const task of actions.toArray().filter(outlives)) this.hold(task, this.followUps);
      }
    }
    for (const pending of [...(actor.pendingElsewhere ?? [])].sort(byId)) {
      if (pending.list && !outlives(pending)) this.drop(pending, 'left');
    }
    this.dropAll(actor.actions, 'left');
  }

  /** An actor's action list, behind that of the ask that it is answering; with or without what is secret. */
  queuedBy(actor: Actor, withSecrets = true): QueuedAction[] {
    const tasks = [...(actor.asks?.at(-1)?.actions.toArray() ?? []), ...actor.actions.toArray()];
    return (tasks as Task[])
      .filter((task) => withSecrets || !secrecyOf(task))
      .map(({ id, action }) => ({ id, action }));
  }

  all(): Pending[] {
    const all: Pending[] = [];
    const add = (list: PendingList) => {
      for (let pending = list.first; pending; pending = pending.next) {
        if (pending.kind === 'ask') add(pending.actions);
        all.push(pending);
      }
    };
    [this.performed, this.followUps, this.agenda].forEach(add);
    for (const { followUps, agenda } of this.levels) [followUps, agenda].forEach(add);
    for (let actor = this.m.roster.list.first; actor; actor = actor.next) add(actor.actions);
    add(this.scheduled);
    add(this.nextBeat);
    return all;
  }

  /** An action that can still be cancelled or amended. */
  find(id: number): Task | undefined {
    if (!this.index) {
      this.index = new Map();
      for (const each of [...this.all(), this.m.frames.present?.task]) {
        if (each?.kind === 'action') this.index.set(each.id, each);
      }
    }
    const task = this.index.get(id);
    return task && hasNotStarted(task) ? task : undefined;
  }

  forgetIndex(): void {
    this.index = undefined;
  }

  /** A dropped action stays in the heap until its time, which may be never. */
  private tidyTimetable(): void {
    if (this.timetable.length <= 2 * this.scheduled.size) return;
    this.timetable = [];
    for (const task of this.scheduled.toArray()) heapPush(this.timetable, task as Task);
  }
}
