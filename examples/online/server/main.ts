import { createServer, type IncomingMessage } from 'node:http';
import { matchMaker, Server } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { game as mages } from '../games/mages.js';
import { game as squad } from '../games/squad.js';
import { importGame } from './game.js';
import { serveLinks } from './links.js';
import { lobbyRoom } from './lobby-room.js';
import { matchRoom } from './match-room.js';
import { servePages } from './page.js';
import { connectRedis } from './redis.js';
import { readSettings } from './settings.js';
import { memoryStore } from './store.js';

const MOST_BYTES = 4096;

/** Colyseus would keep a request in memory, however long it is. */
function limitRequest({ headers, socket }: IncomingMessage) {
  const length = headers['transfer-encoding'] ? Infinity : Number(headers['content-length']);
  if (length > MOST_BYTES) socket.destroy();
}

/** npm passes a signal only to the shell that it runs a script in, which ends and leaves us behind. */
function stopWithNpm() {
  if (!['online', 'start'].includes(process.env.npm_lifecycle_event ?? '')) return;
  const shell = process.ppid;
  const watch = setInterval(() => {
    if (process.ppid === shell) return;
    clearInterval(watch);
    process.kill(process.pid, 'SIGTERM');
  }, 250).unref();
}

async function start() {
  stopWithNpm();
  const settings = readSettings(process.env);
  const { GAME, HOST, PORT, REDIS_URL, PUBLIC_ADDRESS, OTHER_SERVERS } = settings;
  const paired = GAME ? await importGame(GAME) : mages;
  const games = new Map([mages, squad, paired].map((game) => [game.name, game]));
  const address = `${HOST.includes(':') ? `[${HOST}]` : HOST}:${PORT}`;
  const { store, ...shared } = REDIS_URL ? await connectRedis(REDIS_URL) : { store: memoryStore() };
  const links = serveLinks(store, games, settings.GRACE_SECONDS);
  const pages = await servePages(OTHER_SERVERS);
  const http = createServer((request, response) => {
    void (request.method === 'POST' ? links : pages)(request, response);
  });
  const server = new Server({
    ...shared,
    transport: new WebSocketTransport({ server: http, maxPayload: MOST_BYTES }),
    publicAddress: PUBLIC_ADDRESS ?? (REDIS_URL && address),
    // Colyseus could pick a dead process for a room, and keep the player waiting for it.
    selectProcessIdToCreateRoom: () => Promise.resolve(matchMaker.processId),
    greet: false,
  });
  http.prependListener('request', limitRequest);
  // With `create`, a player could keep moving the match to a new room.
  matchMaker.controller.exposedMethods = ['joinOrCreate'];
  server.define('lobby', lobbyRoom(store, paired));
  server.define('match', matchRoom(store, games, settings)).filterBy(['match']);
  await server.listen(PORT, HOST);
  console.log(
    `The squad game is at http://${address}/squad/\nFor the duel, open http://${address} in two tabs.`,
  );
}

await start().catch((error: Error) => {
  console.error(`The server did not start. ${error.message}`);
  process.exit(1);
});
