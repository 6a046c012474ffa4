import { Room, ServerError, type Client } from '@colyseus/core';
import { CODES, RATE_LIMIT, type Reply, type Side } from '../protocol.js';
import { Duel } from './duel.js';
import { mages } from './game.js';
import { RateLimit } from './rate-limit.js';
import type { Store } from './store.js';
import { sideOf } from './tickets.js';

/** Inputs within the rate limit still pile up while the store is down. */
const MOST_WAITING = 2 * RATE_LIMIT.burst;
const LINGER_MS = 30_000;

interface Seat {
  client: Client;
  /** The last update it was sent, as JSON. */
  seen?: string;
  waiting: number;
}

const noSeat = () => new ServerError(CODES.noSeat, 'This ticket is for no duel that is kept here.');

const TOO_FAST = `Too fast: send at most ${RATE_LIMIT.perSecond} messages a second, or ${RATE_LIMIT.burst} at once.`;

function tooFast(message: unknown): Reply {
  const { seq } = Object(message) as { seq?: unknown };
  return { ...(typeof seq === 'number' && { seq }), ok: false, code: 'tooFast', message: TOO_FAST };
}

/** Hosts one duel. Nobody hears of a change before the store has it. */
export const duelRoom = (store: Store, tickMs: number, game = mages, limit = new RateLimit()) =>
  class DuelRoom extends Room {
    override patchRate = 0;
    readonly #seats = new Map<Side, Seat>();
    #id!: string;
    #claim!: number;
    #duel!: Duel;
    #work = Promise.resolve();
    #ticking = false;
    #closed = false;

    static override async onAuth(_token: string, ticket: unknown) {
      const side = await sideOf(store, ticket);
      if (!side) throw noSeat();
      return { side };
    }

    override async onCreate({ duel }: { duel: string }) {
      const kept = await store.claim(duel);
      if (!kept) throw noSeat();
      [this.#id, this.#claim, this.#duel] = [duel, kept.claim, Duel.load(kept.save, game)];
      this.onMessage('input', (client, message: unknown) => this.#receive(client, message));
      this.onMessage('*', (client) => this.#receive(client, undefined));
      this.setSimulationInterval(() => this.#tick(), tickMs);
    }

    override onJoin(client: Client, _ticket: unknown, { side }: { side: Side }) {
      // A join costs a save and the whole past, so it counts too.
      if (this.#judge(side) !== 'take') throw new ServerError(CODES.flooded, TOO_FAST);
      this.#seats.get(side)?.client.leave(CODES.replaced);
      this.#seats.set(side, { client, waiting: 0 });
      this.#inOrder(() => this.#publish());
    }

    override onLeave(client: Client) {
      for (const [side, seat] of this.#seats) if (seat.client === client) this.#seats.delete(side);
    }

    #receive(client: Client, message: unknown) {
      // The side comes from the ticket, never from the message.
      const { side } = client.auth as { side: Side };
      const seat = this.#seats.get(side);
      if (seat?.client !== client) return;
      const verdict = this.#judge(side);
      if (verdict === 'cutOff' || seat.waiting >= MOST_WAITING) {
        // Without its seat, what is still on its way is ignored.
        this.#seats.delete(side);
        return client.leave(CODES.flooded);
      }
      if (verdict === 'refuse') return client.send('reply', tooFast(message));
      seat.waiting++;
      this.#inOrder(async () => {
        // The side's new connection goes on from the `seq` that it was told.
        if ((this.#seats.get(side) ?? seat) !== seat) return;
        const reply = this.#duel.receive(side, message);
        if (reply.ok) await this.#publish();
        client.send('reply', reply);
        seat.waiting--;
      });
    }

    #judge(side: Side) {
      return limit.judge(`${this.#id} ${side}`, performance.now());
    }

    /** Ticks do not pile up while the store is slow: players cannot act then either. */
    #tick() {
      if (this.#ticking || !this.#seats.size) return;
      this.#ticking = true;
      this.#inOrder(async () => {
        if (this.#duel.isOver) return void this.clock.setTimeout(() => this.#close(), LINGER_MS);
        this.#duel.tick();
        // Clients take silence for a dead server, and a game need not have a countdown to show.
        await this.#publish({ evenIfSame: true });
        this.#ticking = false;
      });
    }

    async #publish({ evenIfSame = false } = {}) {
      const events = this.#duel.play();
      // One who joins during the save has an update of their own coming.
      const seats = [...this.#seats];
      if (!(await store.save(this.#id, this.#claim, this.#duel.save()))) {
        throw new Error('Another room has taken it over.');
      }
      for (const [side, seat] of seats) {
        const update = seat.seen ? this.#duel.update(side, events) : this.#duel.welcome(side);
        const seen = JSON.stringify([update.view, update.seq]);
        // An update with no news would still tell that the rival has given an order.
        if (evenIfSame || update.events.length || seen !== seat.seen)
          seat.client.send('update', update);
        seat.seen = seen;
      }
    }

    /** After a failure the room closes, and its players rejoin at the last save. */
    #inOrder(job: () => Promise<void>) {
      this.#work = this.#work
        .then(() => (this.#closed ? undefined : job()))
        .catch((error: unknown) => {
          console.error(`Closing the room of duel ${this.#id}. ${String(error)}`);
          this.#close();
        });
    }

    #close() {
      this.#closed = true;
      void this.disconnect(CODES.moved);
    }
  };
