import { Client, type Room } from 'colyseus.js';
import type { Ticket } from '../protocol.js';

/** Longer than Colyseus takes to give up on a dead process. */
const PATIENCE_MS = 10_000;

/** Stays in a room until the connection ends or falls silent. Gives its closing code, if any. */
function visit(
  server: string,
  name: string,
  options: object,
  enter: (room: Room) => (type: unknown, message: unknown) => void,
  signal?: AbortSignal,
): Promise<unknown> {
  return new Promise((resolve) => {
    let room: Room | undefined;
    let timer: ReturnType<typeof setTimeout>;
    let ended = false;
    const end = (code?: unknown) => {
      ended = true;
      clearTimeout(timer);
      signal?.removeEventListener('abort', end);
      room?.removeAllListeners();
      room?.onMessage('*', () => {});
      room?.connection.close();
      resolve(code);
    };
    const expectMore = () => {
      clearTimeout(timer);
      timer = setTimeout(end, PATIENCE_MS);
    };
    expectMore();
    signal?.addEventListener('abort', end);
    new Client(server).joinOrCreate(name, options).then(
      (joined) => {
        room = joined;
        if (ended) return end();
        const hear = enter(room);
        room.onLeave(end);
        room.onMessage('*', (type, message) => (expectMore(), hear(type, message)));
        expectMore();
      },
      (error: { code?: unknown }) => end(error.code),
    );
  });
}

/** Visits a room again and again, on each server in turn, until `isDone` or `signal` says so. */
export async function stay(
  servers: string[],
  name: string,
  options: object,
  enter: Parameters<typeof visit>[3],
  isDone: (code: unknown) => boolean,
  signal?: AbortSignal,
): Promise<void> {
  for (let attempt = 0; !signal?.aborted; attempt++) {
    const code = await visit(servers[attempt % servers.length]!, name, options, enter, signal);
    if (signal?.aborted || isDone(code)) return;
    // At odd times, so that the players of a dead process do not all come back at once.
    await new Promise((resolve) => setTimeout(resolve, 200 + Math.random() * 600));
  }
}

export interface LobbyWatcher {
  waiting?(): void;
  /** Every server has been tried, and none let it in. It keeps trying. */
  lost?(): void;
}

/** Waits in the lobby until a rival comes. */
export function findDuel(servers: string[], watcher: LobbyWatcher = {}): Promise<Ticket> {
  return new Promise((resolve) => {
    let found = false;
    let wasIn = false;
    let failures = 0;
    const enter = (room: Room) => {
      wasIn = true;
      watcher.waiting?.();
      return (_type: unknown, ticket: unknown) => {
        found = true;
        resolve(ticket as Ticket);
        void room.leave();
      };
    };
    const isDone = () => {
      // A healthy lobby closes every few seconds too, so only a failed join counts.
      failures = wasIn ? 0 : failures + 1;
      wasIn = false;
      if (failures >= servers.length) watcher.lost?.();
      return found;
    };
    void stay(servers, 'lobby', {}, enter, isDone);
  });
}
