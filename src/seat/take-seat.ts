import { need } from '../data/checks.js';
import type { GameTypes } from '../model/game.js';
import { resultOf } from './asks.js';
import { Client } from './client.js';
import { filmOf } from './film.js';
import { checkOptions } from './subscribers.js';
import type { Channel, Seat, SeatOptions } from './types.js';

/**
 * Takes the seat that a table has connected to the other end of a channel. The host decides which
 * side that is. See [Tables and seats](../../docs/tables.md).
 * @example
 * ```ts
 * import { takeSeat } from 'roundkeeper/seat';
 *
 * export function join(socket: WebSocket) {
 *   const seat = takeSeat(socket, { present: (event) => console.log(event.type) });
 *   seat.subscribe(() => console.log(seat.status));
 * }
 * ```
 * @category Seats
 */
export function takeSeat<G extends GameTypes = GameTypes, Note = unknown>(
  channel: Channel,
  options: SeatOptions<G> & {
    /** Milliseconds after which it repeats its place and its pending input. Default: 5,000. */
    heartbeat?: number | undefined;
  } = {},
): Seat<G, Note> {
  checkOptions(options, 'heartbeat');
  const { heartbeat = 5000 } = options;
  need(typeof heartbeat === 'number' && heartbeat > 0, 'heartbeat', 'milliseconds', heartbeat);
  const client = new Client(channel, options as SeatOptions, heartbeat);
  const { show } = client;
  const seat: Seat = {
    get view() {
      return show.view;
    },
    get log() {
      return show.log as Seat['log'];
    },
    get menu() {
      return client.menu;
    },
    get status() {
      return client.status;
    },
    get error() {
      return client.error;
    },
    get pending() {
      return client.asks.pending as Seat['pending'];
    },
    get canUndo() {
      return client.can('undo');
    },
    get canRedo() {
      return client.can('redo');
    },
    get others() {
      return client.others;
    },
    send: (input) => client.ask('send', input).then(resultOf),
    look: (input) => client.ask('look', input),
    undo: () => client.ask('undo', { type: 'undo' }).then(resultOf),
    redo: () => client.ask('redo', { type: 'redo' }).then(resultOf),
    skip: () => show.skip(),
    subscribe: client.subscribers.subscribe,
    film: () => filmOf(show, client.version),
    close: () => client.close(),
  };
  return seat as unknown as Seat<G, Note>;
}
