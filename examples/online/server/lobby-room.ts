import { matchMaker, Room, type Delayed } from '@colyseus/core';
import type { HostedGame } from './game.js';
import type { Store } from './store.js';
import { openDuel } from './tickets.js';

const PATIENCE_MS = 5000;

/** Pairs two players, and hands each a ticket. */
export const lobbyRoom = (store: Store, game: HostedGame) =>
  class LobbyRoom extends Room {
    override maxClients = 2;
    #closing?: Delayed;

    override onCreate() {
      this.onMessage('*', () => {});
      this.#closeSoon();
    }

    override async onJoin() {
      const pair = [...this.clients];
      if (pair.length < 2) return;
      this.#closeSoon();
      await this.lock();
      const tickets = await openDuel(store, game);
      await matchMaker.createRoom('duel', { duel: tickets[0].duel });
      pair.forEach((each, index) => each.send('ticket', tickets[index]));
    }

    /** Two who arrive at once can get a lobby each. Sent to queue again at odd times, they meet. */
    #closeSoon() {
      this.#closing?.clear();
      const wait = PATIENCE_MS * (1 + Math.random());
      this.#closing = this.clock.setTimeout(() => void this.disconnect(), wait);
    }
  };
