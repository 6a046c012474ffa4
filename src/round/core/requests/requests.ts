import type { AnyRequest } from '../../../model/any-game.js';
import type { Id } from '../../../model/game.js';
import { ALL_EVENTS } from '../event-types.js';
import type { Parts } from '../parts.js';
import {
  bySerial,
  type Actor,
  type Asker,
  type Planner,
  type Prompt,
  type Question,
  type Request,
  type Turn,
} from '../records.js';
import type { Own } from '../sealed.js';
import { describeRequest } from './describe.js';
import { OpenRequests } from './open-requests.js';

/** An actor, with the fields that requests write. */
export type AskedActor = Own<Actor, 'request' | 'timedOut' | 'offTurnClock'>;

type Subject = Turn | Planner | Prompt | Asker;

/** What the battle waits for. None is open while an action plays, so no player's input lands in one. */
export class Requests {
  /** An actor has at most one, as its `request`. */
  readonly open: Pick<OpenRequests, 'size' | 'has' | 'list' | typeof Symbol.iterator>;
  /** A pick is its side's and no actor's. It is only ever open alone. */
  pick: Extract<Request, { kind: 'pick' }> | undefined = undefined;
  lastId = 0;
  /** The ticks that each side has drawn from its bank. */
  bankUsed: Map<Id, number> | undefined = undefined;
  /** All that are open are for turns, and in the order in which they would reopen. */
  private askedTogether = false;
  private readonly list = new OpenRequests();

  constructor(private readonly m: Parts) {
    this.open = this.list;
  }

  /** Opens a request for each parked turn that lacks one. Returns `false` if there was none. */
  askParked(): boolean {
    const open = this.list;
    const { turns, journal } = this.m;
    const { size, first } = turns.parked;
    const asked = open.size;
    if (asked >= size) return false;
    // A turn that stops running closes its request, so as many as there are turns is one for each.
    if (open.shelved && open.count === size && !journal.wanted.request) {
      open.reopen(this.lastId + 1);
      this.lastId += size;
      journal.countMoment(size);
    } else if (size === 1) this.askTurn(first!);
    else {
      for (const turn of turns.parked.toArray().sort(bySerial)) this.askTurn(turn);
      this.askedTogether = !asked;
    }
    return true;
  }

  ask(actor: Actor, question: Question): void {
    const { journal } = this.m;
    const request = this.add(++this.lastId, actor, question);
    // These two tell a side under fog why the other requests have closed.
    if (this.m.fog && (question.kind === 'offer' || question.kind === 'choice'))
      journal.want(ALL_EVENTS);
    if (journal.wanted.request) journal.emit('request', describeRequest(this.m, request));
    else journal.countMoment();
  }

  /** Lists a request, and tells nobody. */
  add(id: number, actor: AskedActor, question: Question): Request {
    // A turn's is by far the commonest, and spreading costs several times the literal.
    const request: Request =
      question.kind === 'turn'
        ? { id, actor, closedAt: 0, kind: 'turn', turn: question.turn }
        : { id, actor, closedAt: 0, ...question };
    this.askedTogether = false;
    this.list.add(request);
    if (request.kind === 'pick') this.pick = request;
    else actor.request = request;
    return request;
  }

  /** The request that is open for a turn, a planner, a prompt or an actor's part in a choice. */
  find(subject: Subject): Request | undefined {
    return this.list.shelved ? undefined : this.heldFor(subject);
  }

  close(request: Request): void {
    this.list.remove(request, this.lastId);
    if (this.pick === request) this.pick = undefined;
  }

  closeFor(subject: Subject): void {
    const request = this.heldFor(subject);
    if (request) this.close(request);
  }

  closeAll(): void {
    const open = this.list;
    if (!open.count) return;
    this.pick = undefined;
    if (this.askedTogether) open.shelved = true;
    else open.clear();
  }

  /** A turn has been lent to another actor, who now goes if the side does not pick. */
  followPick(slot: Turn): void {
    const pick: Own<Request, 'actor'> | undefined = this.pick;
    if (pick && this.pick?.slot === slot) pick.actor = slot.actor;
  }

  /** Call it before going by whether an actor has a `request`. */
  dropShelved(): void {
    if (this.list.shelved) this.list.clear();
  }

  /** A request as the public API gives it. */
  describe(request: Request): AnyRequest {
    return describeRequest(this.m, request);
  }

  /** Takes an actor's answer to a choice. With none, it is to be asked afresh. */
  answerChoice(asker: Own<Asker>, indices: readonly number[] | undefined): void {
    // Adding 0 turns -0 into 0.
    asker.answer = indices?.map((index) => index + 0);
    if (!indices) asker.elapsed = 0;
    this.closeFor(asker);
  }

  /** For a copy of the battle, in which the cards to pick from have been dealt anew. */
  replaceOptions(asker: Own<Asker>, options: readonly unknown[]): void {
    asker.options = options;
  }

  drawOnBank(side: Id, ticks: number): void {
    (this.bankUsed ??= new Map()).set(side, (this.bankUsed.get(side) ?? 0) + ticks);
  }

  /** An actor has sent an input, so it no longer counts as timed out. Under fog, a pick would show that it has teammates. */
  noteAnswer(actor: AskedActor, isPick: boolean): void {
    if (!actor.timedOut) return;
    const { planning, fog } = this.m;
    const isUnseen = isPick && !!fog && this.m.corrects('unseenPicks');
    actor.timedOut = (isUnseen || (planning.isSecret && !actor.committed)) && 'secret';
  }

  /** Other sides may now know that an actor is back. */
  revealReturn(actor: AskedActor): void {
    if (actor.timedOut === 'secret') actor.timedOut = false;
  }

  /** Forgets an input that other sides have not learnt of. */
  hideReturn(actor: AskedActor): void {
    actor.timedOut = !!actor.timedOut;
  }

  private askTurn(turn: Turn): void {
    if (!this.find(turn)) this.ask(turn.actor, { kind: 'turn', turn });
  }

  /** Like `find`, but it may be shelved. */
  private heldFor(subject: Subject): Request | undefined {
    if (this.pick?.slot === subject) return this.pick;
    const request = subject.actor?.request;
    return request && subjectOf(request) === subject ? request : undefined;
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
