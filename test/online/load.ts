// Plays 200 duels at once on servers that it starts on 127.0.0.1, and prints a Markdown table.
import { on } from 'node:events';
import os from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { makeSeededRng } from 'roundkeeper';
import { takeSeat } from 'roundkeeper/seat';
import { MatchChannel } from '../../examples/online/client/channel.js';
import { findDuel } from '../../examples/online/client/connect.js';
import { STONES } from '../../examples/online/protocol.js';
import { startRedis, startServer } from './processes.js';

// `npm run online:load -- 10 2` is a short run: 10 duels of 2 rounds.
const [DUELS = 200, ROUNDS = 6] = process.argv.slice(2).map(Number);
const THINK_MS = 1000;
const LIMIT_MS = 600_000;
const PROBE = ['--expose-gc', '--import', new URL('memory-probe.js', import.meta.url).href];

const sum = (values) => values.reduce((total, value) => total + value, 0);

async function usage(servers) {
  async function ask({ child }) {
    child.send('usage');
    // Colyseus sends process metrics of its own over the same channel.
    for await (const [message] of on(child, 'message')) if (message.heapUsed) return message;
  }
  const all = await Promise.all(servers.map(ask));
  return (key) => sum(all.map((each) => each[key]));
}

function join(urls, ticket) {
  const channel = new MatchChannel(urls, ticket);
  const seat = takeSeat(channel);
  return { seat, leave: () => (seat.close(), channel.close()) };
}

async function seat(urls, count) {
  const players = [];
  for (let index = 0; index < count; index++) {
    const url = [urls[index % urls.length]];
    const tickets = await Promise.all([findDuel(url), findDuel(url)]);
    players.push(...tickets.map((ticket) => join(url, ticket)));
  }
  while (!players.every(({ seat }) => seat.view)) await sleep(20);
  return players;
}

/** Leaps and wards do no damage, so every duel lasts the whole run. */
async function play({ seat }, random, thinkMs, latencies) {
  for (let round = 1; round <= ROUNDS; round++) {
    while (seat.view.round < round) await sleep(20);
    for (const move of [
      { type: 'declare', action: { feat: 'leap', target: Math.floor(random() * STONES) } },
      { type: 'declare', action: { feat: 'ward' } },
      { type: 'commit' },
    ]) {
      await sleep(random() * 2 * thinkMs);
      const start = performance.now();
      const reply = await seat.send({ ...move, actor: seat.view.side });
      if (!reply.ok) throw new Error(`An input was refused: ${reply.message}`);
      latencies.push(performance.now() - start);
    }
  }
}

async function measure(name, processes, startStore) {
  const redis = await startStore?.();
  const start = () => startServer({ REDIS_URL: redis?.url ?? '' }, PROBE);
  const servers = await Promise.all(Array.from({ length: processes }, start));
  const urls = servers.map(({ url }) => url);
  const random = makeSeededRng('load');

  // Compiled code is no part of a duel's memory.
  const warm = await seat(urls, Math.min(DUELS, 10));
  await Promise.all(warm.map((player) => play(player, random, 0, [])));
  for (const player of warm) player.leave();
  await sleep(2000);

  const idle = await usage(servers);
  const players = await seat(urls, DUELS);
  const seated = await usage(servers);
  const latencies = [];
  const began = performance.now();
  await Promise.all(players.map((player) => play(player, random, THINK_MS, latencies)));
  const ms = performance.now() - began;
  const busy = await usage(servers);
  for (const player of players) player.leave();
  await Promise.all(servers.map((server) => server.stop()));
  await redis?.stop();

  latencies.sort((x, y) => x - y);
  const at = (share) => latencies[Math.ceil(share * latencies.length) - 1].toFixed(1);
  const perDuel = Math.round((busy('heapUsed') - idle('heapUsed')) / DUELS / 1000);
  const perProcess = Math.round(busy('rss') / processes / 1e6);
  const cpu = `${Math.round((100 * (busy('cpuMs') - seated('cpuMs'))) / ms)}%`;
  const rate = Math.round((1000 * latencies.length) / ms);
  row(name, rate, at(0.5), at(0.99), at(1), perDuel, perProcess, cpu);
}

const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);

setTimeout(() => {
  console.error(`The run did not end within ${LIMIT_MS / 1000} seconds.`);
  process.exit(1);
}, LIMIT_MS).unref();

console.log(
  `Node ${process.version}, ${os.cpus()[0].model}, ${os.availableParallelism()} cores.\n`,
);
const heads = [
  'servers',
  'inputs/s',
  'median, ms',
  'p99, ms',
  'worst, ms',
  'heap a duel, KB',
  'RSS a process, MB',
  'CPU',
];
row(...heads);
row(...heads.map(() => '---'));
await measure('one, no Redis', 1);
await measure('two, Redis in memory', 2, startRedis);
await measure('two, Redis syncing each write', 2, () => startRedis({ durable: true }));
