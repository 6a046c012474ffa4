import { createServer, type IncomingMessage } from 'node:http';
import { matchMaker, Server } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { duelRoom } from './duel-room.js';
import { importGame } from './game.js';
import { lobbyRoom } from './lobby-room.js';
import { servePage } from './page.js';
import { connectRedis } from './redis.js';
import { readSettings } from './settings.js';
import { memoryStore } from './store.js';

const MOST_BYTES = 4096;

/** Colyseus would keep a matchmaking request in memory, however long it is. */
function limitRequest({ headers, socket }: IncomingMessage) {
  const length = headers['transfer-encoding'] ? Infinity : Number(headers['content-length']);
  if (length > MOST_BYTES) socket.destroy();
}

async function start() {
  const { GAME, HOST, PORT, TICK_MS, REDIS_URL, PUBLIC_ADDRESS, OTHER_SERVERS } = readSettings(
    process.env,
  );
  const game = await importGame(GAME);
  const address = `${HOST.includes(':') ? `[${HOST}]` : HOST}:${PORT}`;
  const { store, ...shared } = REDIS_URL ? await connectRedis(REDIS_URL) : { store: memoryStore() };
  const http = createServer(await servePage(OTHER_SERVERS));
  const server = new Server({
    ...shared,
    transport: new WebSocketTransport({ server: http, maxPayload: MOST_BYTES }),
    publicAddress: PUBLIC_ADDRESS ?? (REDIS_URL && address),
    // Colyseus could pick a dead process for a room, and keep the player waiting for it.
    selectProcessIdToCreateRoom: () => Promise.resolve(matchMaker.processId),
    greet: false,
  });
  http.prependListener('request', limitRequest);
  // With `create`, a player could keep moving the duel to a new room.
  matchMaker.controller.exposedMethods = ['joinOrCreate'];
  server.define('lobby', lobbyRoom(store, game));
  server.define('duel', duelRoom(store, TICK_MS, game)).filterBy(['duel']);
  await server.listen(PORT, HOST);
  console.log(`Open http://${address} in two tabs.`);
}

await start().catch((error: Error) => {
  console.error(`The server did not start. ${error.message}`);
  process.exit(1);
});
