import type { Room } from 'colyseus.js';
import { CODES } from '../protocol.js';
import type { Envelope, Move, Reply, Side, Ticket, Update } from '../protocol.js';
import { stay } from './connect.js';

export type Ending = 'over' | 'left' | 'replaced' | 'noSeat';

export interface Watcher {
  update?(update: Update): void;
  /** The connection is down until the next update. */
  lost?(): void;
}

/** One side of a duel. It rejoins by itself, and sends again an input that got no reply. */
export class Player {
  view?: Update['view'];
  readonly ended: Promise<Ending>;
  #room?: Room;
  #ending?: Ending;
  #seq = 0;
  #sent?: { envelope: Envelope; answer(reply: Reply): void };

  constructor(servers: string[], ticket: Ticket, watcher: Watcher = {}) {
    const enter = (room: Room) => {
      this.#room = room;
      if (this.#ending) void room.leave();
      let isNew = true;
      return (type: unknown, message: unknown) => {
        if (type === 'reply') return this.#hear(message as Reply);
        const update = message as Update;
        this.view = update.view;
        this.#seq = Math.max(this.#seq, update.seq);
        if (isNew && this.#sent) room.send('input', this.#sent.envelope);
        isNew = false;
        if (!this.#ending) watcher.update?.(update);
      };
    };
    const isDone = (code: unknown) => {
      this.#room = undefined;
      if (this.view?.phase === 'over') this.#ending ??= 'over';
      if (code === CODES.noSeat) this.#ending ??= 'noSeat';
      if (code === CODES.replaced) this.#ending ??= 'replaced';
      if (!this.#ending) watcher.lost?.();
      return this.#ending !== undefined;
    };
    this.ended = stay(servers, 'duel', ticket, enter, isDone).then(() => {
      this.#sent?.answer(refusal('over', 'The connection ended before the reply came.'));
      return this.#ending!;
    });
  }

  /** Sends one move at a time. Once it is accepted, `view` shows it and no crash can lose it. */
  async send(move: Move): Promise<Reply> {
    const input = this.view && inputFor(move, this.view);
    if (this.#ending || !input) return refusal('notYourTurn', 'No orders are asked of you.');
    if (this.#sent) return refusal('busy', 'The last move is still on its way.');
    const envelope = { seq: ++this.#seq, input };
    return new Promise((answer) => {
      this.#sent = { envelope, answer };
      this.#room?.send('input', envelope);
    });
  }

  leave(): Promise<Ending> {
    this.#ending ??= 'left';
    void this.#room?.leave();
    return this.ended;
  }

  #hear(reply: Reply) {
    const sent = this.#sent;
    if (!sent || reply.seq !== sent.envelope.seq) return;
    this.#sent = undefined;
    // Only an accepted input uses its number up, so the first copy went through.
    sent.answer(!reply.ok && reply.code === 'repeated' ? { seq: reply.seq, ok: true } : reply);
  }
}

/** Ties a move to the moment that it was made in, so that the server can tell a late one. */
function inputFor(move: Move, view: Update['view']): Envelope['input'] | undefined {
  const actor = view.side as Side;
  if (move.type === 'uncommit') return { ...move, actor, round: view.round };
  const request = view.requests.find(({ side }) => side === actor);
  return request && { ...move, actor, request: request.id };
}

const refusal = (code: 'over' | 'busy' | 'notYourTurn', message: string): Reply => ({
  ok: false,
  code,
  message,
});
