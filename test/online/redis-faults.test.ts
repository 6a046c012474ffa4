import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { findDuel } from '../../examples/online/client/connect.js';
import { startProxy, startRedis, startServer } from './processes.js';
import { bolt, Client, commit, forTest, give, meet, ordersIn, player, until } from './support.js';

const RECOVERY_MS = 10_000;

async function cluster(count = 2) {
  const redis = await forTest(startRedis());
  const start = () => forTest(startServer({ REDIS_URL: redis.url, TICK_MS: '3000' }));
  return { redis, servers: await Promise.all(Array.from({ length: count }, start)) };
}

/** Fails unless the work is done within the time that the docs promise. */
const soon = (work) =>
  Promise.race([
    work,
    sleep(RECOVERY_MS, undefined, { ref: false }).then(() => {
      throw new Error('The servers did not recover in time.');
    }),
  ]);

/** Seats the holders of two tickets, who must be each other's rivals. */
async function seat(servers, tickets) {
  expect(tickets[0].match).toBe(tickets[1].match);
  const both = await Promise.all(tickets.map((ticket) => player(servers, ticket)));
  return Object.fromEntries(both.map((each) => [each.view.side, each]));
}
const pair = async (servers) => seat(servers, await meet(...servers));

async function waitInLobby(server) {
  const room = await new Client(server.url).joinOrCreate('lobby');
  room.onMessage('*', () => {});
  onTestFinished(() => room.connection.close());
  return room;
}

function expectUnharmed(servers) {
  for (const server of servers) {
    expect(server.output()).not.toMatch(/unhandled|ReplyError|^\s+at /im);
    expect(server.child.exitCode).toBe(null);
  }
}

test.each([1, 2])('a snapshot brings back a closed lobby: %i servers pair on', async (count) => {
  const { redis, servers } = await cluster(count);
  const room = await waitInLobby(servers[0]);
  await redis.command('save');
  await room.leave();
  await sleep(1500);
  await redis.restart();
  await soon(pair(servers));
  expectUnharmed(servers);
});

test('a snapshot brings back the lobby of a process that is gone', async () => {
  const { redis, servers } = await cluster();
  const [gone, left] = servers;
  await waitInLobby(gone);
  // Colyseus sweeps up only after a process that it still counts.
  await redis.command('del', 'roomcount');
  await redis.command('save');
  await gone.stop();
  await redis.restart();
  await soon(pair([left]));
});

test('a seat held for a client that gave up does not part two who wait', async () => {
  const { servers } = await cluster(1);
  const headers = { 'content-type': 'application/json' };
  const request = { method: 'POST', headers, body: '{}' };
  const held = await (
    await fetch(`${servers[0].url}/matchmake/joinOrCreate/lobby`, request)
  ).json();
  const rooms = [await waitInLobby(servers[0]), await waitInLobby(servers[0])];
  expect(rooms.map(({ roomId }) => roomId)).toEqual([held.room.roomId, held.room.roomId]);
});

test('seven who come at once make three duels, and an eighth makes a fourth', async () => {
  const { servers } = await cluster(1);
  const tickets = [];
  const come = () => findDuel([servers[0].url]).then((ticket) => tickets.push(ticket));
  for (let count = 0; count < 7; count++) void come();
  await until(() => tickets.length === 6);
  void come();
  await until(() => tickets.length === 8);
  expect(new Set(tickets.map(({ match }) => match)).size).toBe(4);
});

test('a duel that has moved since the snapshot goes on, with both players in one room', async () => {
  const { redis, servers } = await cluster();
  const first = await pair(servers);
  await give(first.red, bolt(2));
  await redis.command('save');
  await Promise.all([first.red.leave(), first.blue.leave()]);
  await sleep(500);
  const red = await player([servers[0]], first.red.ticket);
  await redis.restart();
  const resume = async () => {
    const blue = await player([servers[1]], first.blue.ticket);
    await give(red, commit);
    await give(blue, commit);
    await until(() => red.view.round === 2 && blue.view.round === 2);
    expect(blue.view.state.blue.health).toBe(6);
  };
  await soon(resume());
});

test('after 10 seconds of a read-only Redis, those who waited are paired and play goes on', async () => {
  const { redis, servers } = await cluster();
  const { red, blue } = await pair(servers);
  await waitInLobby(servers[0]);
  let meeting, order;
  await redis.readOnly(async () => {
    meeting = meet(...servers);
    order = give(red, bolt(2));
    // Long enough for the lobby to close, and for each client to give up on a try.
    await sleep(11_000);
    expect(ordersIn(red.view)).toEqual([]);
  });
  const play = async () => {
    await order;
    await give(red, commit);
    await give(blue, commit);
    expect(blue.view.state.blue.health).toBe(6);
  };
  await soon(Promise.all([play(), meeting.then((tickets) => seat(servers, tickets))]));
  await soon(pair(servers));
  expectUnharmed(servers);
});

const during = (on, off) => async (redis, meanwhile) => {
  await redis.command('config', 'set', ...on);
  await meanwhile();
  await redis.command('config', 'set', ...off);
};

test.each([
  ['read-only', (redis, meanwhile) => redis.readOnly(meanwhile)],
  ['short of replicas', during(['min-replicas-to-write', 1], ['min-replicas-to-write', 0])],
  ['out of memory', during(['maxmemory', 1], ['maxmemory', 0])],
])('a duel goes on after Redis is %s for 2 seconds', async (_fault, suffer) => {
  const { redis, servers } = await cluster(1);
  const { red, blue } = await pair(servers);
  let orders;
  await suffer(redis, async () => {
    orders = Promise.all([give(red, bolt(2), commit), give(blue, commit)]);
    await sleep(2000);
    expect(ordersIn(red.view)).toEqual([]);
  });
  await soon(orders.then(() => until(() => blue.view.round === 2)));
  expect(blue.view.state.blue.health).toBe(6);
  expect((await soon(player(servers, red.ticket))).view.round).toBe(2);
  expectUnharmed(servers);
});

test.each([
  ['down', (redis) => redis.crash()],
  ['hung', (redis) => redis.signal('SIGSTOP')],
])('SIGTERM ends the server while Redis is %s', async (_fault, suffer) => {
  const { redis, servers } = await cluster(1);
  await pair(servers);
  await suffer(redis);
  await sleep(1000);
  expect(await soon(servers[0].stop('SIGTERM'))).toBe(0);
});

test('an outage is logged in one plain line, however often the clients try again', async () => {
  const { redis, servers } = await cluster(1);
  await redis.crash();
  await sleep(2000);
  await redis.restart();
  await soon(pair(servers));
  expectUnharmed(servers);
  expect(servers[0].output().match(/Redis: connect ECONNREFUSED/g)).toHaveLength(1);
});

test('when Redis falls silent, it is logged, the players are told, and all goes on at its new host', async () => {
  const redis = await forTest(startRedis());
  const proxy = await forTest(startProxy(redis));
  const start = () => forTest(startServer({ REDIS_URL: proxy.url, TICK_MS: '3000' }));
  const servers = await Promise.all([start(), start()]);
  const { red, blue } = await pair(servers);
  proxy.vanish();
  const order = give(red, bolt(2));
  await soon(until(() => red.channel.link === 'stalled'));
  await soon(until(() => servers.every((each) => each.output().includes('Redis: Socket timeout'))));
  expect(ordersIn(red.view)).toEqual([]);

  proxy.recover();
  const play = async () => {
    await order;
    await give(red, commit);
    await give(blue, commit);
    expect(blue.view.state.blue.health).toBe(6);
  };
  await soon(Promise.all([play(), pair(servers)]));
  // The next beat says so.
  await soon(until(() => red.channel.link === 'up'));
  // One of these reaches the room through the other process, whose subscriber was only listening.
  for (const server of servers) await soon(player([server], red.ticket));
  expectUnharmed(servers);
});

test('the clock waits while Redis takes no writes, though nobody gives an order', async () => {
  const redis = await forTest(startRedis());
  const { red } = await pair([await forTest(startServer({ REDIS_URL: redis.url }))]);
  const left = () => red.view.requests[0].ticksLeft;
  await redis.command('config', 'set', 'maxmemory', 1);
  await until(() => red.channel.link === 'stalled');
  const before = left();
  await sleep(2500);
  expect(left()).toBe(before);
  await redis.command('config', 'set', 'maxmemory', 0);
  await soon(until(() => left() < before));
});

test('an evicting Redis gets a warning, and an eviction is not blamed on another room', async () => {
  const { redis, servers } = await cluster(1);
  expect(servers[0].output()).not.toContain('Warning');
  await servers[0].stop();
  await redis.command('config', 'set', 'maxmemory-policy', 'volatile-lru');
  const server = await forTest(startServer({ REDIS_URL: redis.url }));
  expect(server.output()).toContain('maxmemory-policy is volatile-lru');
  const { red } = await pair([server]);
  await redis.command('config', 'set', 'maxmemory', 1);
  await until(async () => (await redis.command('exists', `duel:${red.ticket.match}`)) === '0\n');
  await redis.command('config', 'set', 'maxmemory', 0);
  expect(await red.channel.ended).toBe('noSeat');
  expect(server.output()).toContain('The store no longer has it: it was evicted');
  expect(server.output()).not.toContain('Another room');
});
