import type { Actor, Request } from '../records.js';
import type { Own } from '../sealed.js';

/**
 * The open requests, oldest first. Those of a side that acts together all close at each action and
 * reopen with new ids, which would take quadratic time. So they can be shelved and brought back as
 * they are, and get their ids only when someone looks.
 */
export class OpenRequests {
  /** They count as closed, though each is still its actor's `request`. */
  shelved = false;
  /** How many there are, shelved or not. */
  count = 0;
  /** One that has closed stays here until they are next listed. */
  private all: Own<Request>[] = [];
  /** The id of the first, while they have yet to be numbered. */
  private firstId = 0;

  get size(): number {
    return this.shelved ? 0 : this.count;
  }

  has(request: Request): boolean {
    return !this.shelved && request.closedAt === 0;
  }

  [Symbol.iterator](): Iterator<Request> {
    return this.list().values();
  }

  /** Numbers them, or closes them for good if they are shelved. Read it before any is added or closed. */
  list(): readonly Request[] {
    const { firstId } = this;
    if (this.shelved) this.clear();
    else if (firstId) {
      // One that has closed since they reopened has still used up an id.
      for (const request of this.all)
        if (!request.closedAt || request.closedAt >= firstId) request.id = this.firstId++;
      this.firstId = 0;
    }
    if (this.all.length > this.count) this.all = this.all.filter((request) => !request.closedAt);
    return this.all;
  }

  add(request: Request): void {
    if (this.shelved || this.firstId || this.all.length > 2 * this.count) this.list();
    this.all.push(request);
    this.count++;
  }

  remove(request: Own<Request>, lastId: number): void {
    release(request.actor, request);
    if (request.closedAt !== 0) return;
    request.closedAt = lastId;
    if (!--this.count) this.clear();
  }

  reopen(firstId: number): void {
    this.shelved = false;
    this.firstId = firstId;
  }

  clear(): void {
    this.shelved = false;
    this.count = this.firstId = 0;
    for (let request; (request = this.all.pop());) {
      request.closedAt = 1;
      release(request.actor, request);
    }
  }
}

function release(actor: Own<Actor, 'request'>, request: Request): void {
  if (actor.request === request) actor.request = undefined;
}
