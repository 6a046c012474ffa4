import { Room, ServerError, type Client } from '@colyseus/core';
import type { Table } from 'roundkeeper/table';
import { BEAT_MS, CODES, RATE_LIMIT, SIDES, type Beat } from '../protocol.js';
import { gameOf, tableOf, type Games, type HostedGame } from './game.js';
import { RateLimit } from './rate-limit.js';
import type { Claim, Outcome, Store } from './store.js';
import { roleOf, type Role } from './tickets.js';

const LINGER_MS = 30_000;
const STALL_MS = 1500;
const MOST_WATCHERS = 50;

const TOO_FAST = `Too fast: send at most ${RATE_LIMIT.perSecond} messages a second, or ${RATE_LIMIT.burst} at once.`;

const LOSSES = {
  taken: 'Another room has taken it over.',
  gone: 'The store no longer has it: it was evicted, deleted, or lost in a restart.',
};

const noSeat = () =>
  new ServerError(CODES.noSeat, 'This ticket is for no match that is kept here.');

interface Guest {
  role: Role;
  /** Hands a message to the table. */
  tell(text: unknown): void;
  disconnect(): void;
}

/** Hosts the table of one match, and is its clock. */
export const matchRoom = (
  store: Store,
  games: Games,
  { TICK_MS, GRACE_SECONDS }: { TICK_MS: number; GRACE_SECONDS: number },
  limit = new RateLimit(),
) =>
  class MatchRoom extends Room {
    override patchRate = 0;
    readonly #guests = new Map<Client, Guest>();
    /** When each write that the store has yet to answer was sent. */
    readonly #writes: number[] = [];
    #id!: string;
    #game!: HostedGame;
    #claim!: Claim;
    #table!: Table;
    #beats?: NodeJS.Timeout;
    #hasBegun = false;
    /** For how long each player has kept the other waiting, since they were last here. */
    readonly #awayMs = { red: 0, blue: 0 };
    #isTicking = false;
    #isClosed = false;

    static override async onAuth(_token: string, ticket: unknown) {
      const role = await roleOf(store, games, ticket);
      if (!role) throw noSeat();
      return { role };
    }

    override async onCreate({ match }: { match: string }) {
      const claim = await store.claim(match);
      if (!claim) throw noSeat();
      [this.#id, this.#claim, this.#game] = [match, claim, gameOf(games, claim.start)];
      this.#hasBegun = !!claim.seats.blue;
      const textOf = (part: object) => JSON.stringify(part);
      this.#table = tableOf(games, claim, {
        save: (head, frames) => this.#stored(claim.save(textOf(head), frames.map(textOf))),
      });
      this.#table.on('error', (error) => console.error(`In match ${match}:`, error));
      this.onMessage('table', (client, text: unknown) => this.#receive(client, text));
      this.onMessage('*', (client) => this.#receive(client, undefined));
      this.setSimulationInterval(() => void this.#tick(), TICK_MS);
      // Colyseus's own timers are only as fine as the tick.
      this.#beats = setInterval(() => this.broadcast('beat', this.#beat()), BEAT_MS);
    }

    override onJoin(client: Client, _ticket: unknown, { role }: { role: Role }) {
      // A join costs the whole history, so it counts too.
      if (this.#judge(role) !== 'take') throw new ServerError(CODES.flooded, TOO_FAST);
      const alike = this.#clientsAs(role);
      if (role !== 'watcher') {
        this.#awayMs[role] = 0;
        this.#hasBegun ||= role === 'blue';
      } else if (alike.length >= MOST_WATCHERS) {
        throw new ServerError(CODES.full, `At most ${MOST_WATCHERS} can watch a match.`);
      }
      this.#seat(client, role);
      // Only now, so that the rival does not see the side go and come.
      if (role !== 'watcher') for (const older of alike) this.#dismiss(older, CODES.replaced);
      client.send('beat', this.#beat());
    }

    override onLeave(client: Client) {
      this.#guests.get(client)?.disconnect();
      this.#guests.delete(client);
    }

    override onDispose() {
      this.#isClosed = true;
      clearInterval(this.#beats);
    }

    #seat(client: Client, role: Role) {
      let hear: (event: unknown) => void;
      const channel = {
        send: (text: string) => client.send('table', text),
        addEventListener: (_type: string, listener: typeof hear) => (hear = listener),
      };
      // The side comes from the ticket, never from a message.
      const disconnect =
        role === 'watcher'
          ? this.#table.connect(this.#game.audience!, channel, { actors: [] })
          : this.#table.connect(this.#game.sides[role], channel);
      this.#guests.set(client, { role, disconnect, tell: (data) => hear({ data }) });
    }

    /** What is still on its way from the client is ignored. */
    #dismiss(client: Client, code: number) {
      this.onLeave(client);
      client.leave(code);
    }

    #receive(client: Client, text: unknown) {
      const guest = this.#guests.get(client);
      if (!guest || this.#isClosed) return;
      const verdict = this.#judge(guest.role === 'watcher' ? client.sessionId : guest.role);
      if (verdict === 'take') guest.tell(text);
      else if (verdict === 'refuse') client.send('tooFast', TOO_FAST);
      else this.#dismiss(client, CODES.flooded);
    }

    #judge(who: string) {
      return limit.judge(`${this.#id} ${who}`, performance.now());
    }

    #clientsAs(role: Role) {
      return [...this.#guests].flatMap(([client, guest]) => (guest.role === role ? client : []));
    }

    /** The player who will lose by staying away, if there is one. */
    get #leaver() {
      const away = SIDES.filter((side) => !this.#clientsAs(side).length);
      const isOn = this.#hasBegun && this.#table.battle.phase !== 'over';
      return this.#game.forfeit && isOn && away.length === 1 ? away[0] : undefined;
    }

    #beat(): Beat {
      const leaver = this.#leaver;
      const left = leaver && Math.max(0, Math.ceil(GRACE_SECONDS - this.#awayMs[leaver] / 1000));
      return {
        isStalled: performance.now() - (this.#writes[0] ?? Infinity) > STALL_MS,
        hasBegun: this.#hasBegun,
        ...(leaver && { graceLeft: left }),
      };
    }

    /** Ticks do not pile up while the store is slow: players cannot act then either. */
    async #tick() {
      if (this.#isTicking || this.#isClosed) return;
      this.#isTicking = true;
      const table = this.#table;
      if (table.battle.phase === 'over') {
        return void this.clock.setTimeout(() => this.#close(CODES.over), LINGER_MS);
      }
      // A table does not save a mere countdown, so it would not notice an outage or a newer room.
      await this.#stored(this.#claim.renew());
      const leaver = this.#leaver;
      if (leaver && (this.#awayMs[leaver] += TICK_MS) >= GRACE_SECONDS * 1000) {
        await table.apply(this.#game.forfeit!(this.#game.sides[leaver]));
      } else if (this.#hasBegun && SIDES.some((side) => this.#clientsAs(side).length)) {
        await table.apply({ type: 'tick' });
      }
      this.#isTicking = false;
    }

    /** After a failure it never settles, so the table tells nobody, and all rejoin at the last save. */
    async #stored(write: Promise<Outcome>): Promise<void> {
      this.#writes.push(performance.now());
      const cause = await write.then((outcome) => outcome !== 'kept' && LOSSES[outcome], String);
      this.#writes.shift();
      if (!cause) return;
      if (!this.#isClosed) console.error(`Closing the room of match ${this.#id}. ${cause}`);
      this.#close(CODES.moved);
      return new Promise(() => {});
    }

    #close(code: number) {
      if (!this.#isClosed) void this.disconnect(code);
      this.#isClosed = true;
    }
  };
