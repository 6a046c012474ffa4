import type { Id } from '../../model/game.js';
import type { Machine } from '../machine.js';
import type { Actor, Asker, Planner, Prompt, Question, Request, Turn } from '../records.js';
import { describeRequest } from './describe.js';

type Subject = Turn | Planner | Prompt | Asker;

/** What the battle waits for. None is open while an action plays, so no player's input lands in one. */
export class Requests {
  /** Oldest first. An actor has at most one, as its `request`. */
  readonly open = new Set<Request>();
  /** A pick is its side's and no actor's. It is only ever open alone. */
  pick: Extract<Request, { kind: 'pick' }> | undefined = undefined;
  lastId = 0;
  /** The ticks that each side has drawn from its bank. */
  bankUsed: Map<Id, number> | undefined = undefined;

  constructor(private readonly m: Machine) {}

  ask(actor: Actor, question: Question): void {
    const { journal } = this.m;
    const request = this.add(++this.lastId, actor, question);
    journal.emit('request', journal.wanted.request ? describeRequest(this.m, request) : undefined);
  }

  /** Lists a request, and tells nobody. */
  add(id: number, actor: Actor, question: Question): Request {
    const request = { id, actor, ...question };
    this.open.add(request);
    if (request.kind === 'pick') this.pick = request;
    else actor.request = request;
    return request;
  }

  /** The request that is open for a turn, a planner, a prompt or an actor's part in a choice. */
  find(subject: Subject): Request | undefined {
    if (this.pick?.slot === subject) return this.pick;
    const request = subject.actor?.request;
    return request && subjectOf(request) === subject ? request : undefined;
  }

  close(request: Request): void {
    this.open.delete(request);
    if (this.pick === request) this.pick = undefined;
    else if (request.actor.request === request) request.actor.request = undefined;
  }

  closeFor(subject: Subject): void {
    const request = this.find(subject);
    if (request) this.close(request);
  }

  closeAll(): void {
    if (this.open.size) for (const request of this.open) this.close(request);
  }

  /** An actor has sent an input, so it no longer counts as timed out. */
  noteAnswer(actor: Actor): void {
    if (actor.timedOut) actor.timedOut = this.m.planning.isSecret && !actor.committed && 'secret';
  }

  /** Other sides may now know that an actor is back. */
  revealReturn(actor: Actor): void {
    if (actor.timedOut === 'secret') actor.timedOut = false;
  }
}

function subjectOf(request: Request): Subject {
  switch (request.kind) {
    case 'plan':
      return request.planner;
    case 'turn':
      return request.turn;
    case 'pick':
      return request.slot;
    case 'offer':
    case 'ask':
      return request.prompt;
    case 'choice':
      return request.asker;
  }
}
