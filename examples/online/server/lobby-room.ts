import { matchMaker, Room, type Client, type Delayed } from '@colyseus/core';
import type { HostedGame } from './game.js';
import type { Store } from './store.js';
import { openPair } from './tickets.js';

const PATIENCE_MS = 5000;
const STRAGGLER_MS = 500;

/**
 * Pairs two players, and hands each a ticket. It sets no `maxClients`, since Colyseus would count a
 * seat that is held for a client that has given up, and send the real rival to another lobby.
 */
export const lobbyRoom = (store: Store, game: HostedGame) =>
  class LobbyRoom extends Room {
    readonly #paired = new Set<Client>();
    #closing?: Delayed;

    override onCreate() {
      this.onMessage('*', () => {});
      this.#closeSoon();
    }

    override async onJoin(client: Client) {
      const pair = this.clients.filter((each) => !this.#paired.has(each)).slice(0, 2);
      if (pair.length < 2) return this.#paired.size ? this.#requeueIfAlone(client) : undefined;
      for (const each of pair) this.#paired.add(each);
      this.#closeSoon();
      await this.lock();
      const tickets = await openPair(store, game);
      await matchMaker.createRoom('match', { match: tickets[0].match });
      pair.forEach((each, index) => each.send('ticket', tickets[index]));
    }

    /** A locked lobby gets no more players, apart from those already on their way. */
    #requeueIfAlone(client: Client) {
      this.clock.setTimeout(() => this.#paired.has(client) || client.leave(), STRAGGLER_MS);
    }

    /** Two who arrive at once can get a lobby each. Sent to queue again at odd times, they meet. */
    #closeSoon() {
      this.#closing?.clear();
      const wait = PATIENCE_MS * (1 + Math.random());
      this.#closing = this.clock.setTimeout(() => void this.disconnect(), wait);
    }
  };
