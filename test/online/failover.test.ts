import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { enterMatch, makeMatch } from '../../examples/online/client/matches.js';
import { startRedis, startServer } from './processes.js';
import { actorIn, bolt, commit, leap, ordersIn, ward } from './support.js';
import { finish, forTest, give, meet, player, Redis, until, wire } from './support.js';

/** Two processes on one Redis, and a duel between players who came in through one each. */
async function cluster() {
  const redis = await forTest(startRedis({ durable: true }));
  const start = () => forTest(startServer({ REDIS_URL: redis.url, TICK_MS: '3000' }));
  const servers = await Promise.all([start(), start()]);
  const tickets = await meet(...servers);
  const { room } = await wire(servers[0], tickets[0]);
  const { port } = new URL(room.connection.transport.ws.url);
  const host = servers.find(({ url }) => url.endsWith(`:${port}`));
  const other = servers.find((server) => server !== host);
  const both = await Promise.all(tickets.map((ticket) => player([host, other], ticket)));
  const { red, blue } = Object.fromEntries(both.map((each) => [each.view.side, each]));
  return { redis, host, other, red, blue };
}

/** Stops a process, and waits until the players have heard from its successor. */
async function replace(stop, ...players) {
  const lost = players.map(({ channel }) => once(channel, 'close'));
  await Promise.all([stop(), ...lost]);
  await until(() => players.every(({ seat }) => seat.status !== 'connecting'));
}

test.each(['SIGKILL', 'SIGTERM'])('%s in mid-round loses no acknowledged input', async (signal) => {
  const { host, red, blue } = await cluster();
  await give(red, bolt(2), commit);
  await give(blue, commit);
  await until(() => red.view.round === 2);
  await give(red, bolt(0), ward, commit);
  await give(blue, leap(0));
  const before = blue.view;
  await replace(() => host.stop(signal), red, blue);

  expect(blue.view).toEqual({ ...before, requests: [expect.anything()] });
  expect(blue.view.requests[0].id).toBe(before.requests[0].id);
  expect(ordersIn(red.view)).toEqual([{ feat: 'bolt', target: 0 }, { feat: 'ward' }]);
  expect(actorIn(red.view).committed).toBe(true);
  await give(blue, commit);
  expect(blue.view.state.blue).toEqual({ health: 2, stone: 0 });
  await until(() => red.view.round === 3);
  await finish(red, blue);
  expect(blue.view.result).toBe('red');
});

test('nothing is acknowledged or shown before Redis has it, and it then counts once', async () => {
  const { redis, host, red } = await cluster();
  const admin = new Redis(redis.url);
  onTestFinished(() => admin.disconnect());
  redis.signal('SIGSTOP');
  let reply;
  void red.send(bolt(1)).then((answer) => (reply = answer));
  await sleep(500);
  expect([reply, ordersIn(red.view)]).toEqual([undefined, []]);

  // The save lands, but the process dies before it can reply.
  host.child.kill('SIGSTOP');
  redis.signal('SIGCONT');
  await admin.ping();
  await host.stop();
  await until(() => reply);
  expect(reply).toMatchObject({ ok: true });
  expect(ordersIn(red.view)).toEqual([{ feat: 'bolt', target: 1 }]);
});

test('an input that the dead process never read is sent again', async () => {
  const { host, red } = await cluster();
  host.child.kill('SIGSTOP');
  const reply = red.send(bolt(1));
  await host.stop();
  expect(await reply).toMatchObject({ ok: true });
  expect(ordersIn(red.view)).toEqual([{ feat: 'bolt', target: 1 }]);
});

test('a process that hangs and wakes up cannot overwrite the duel', async () => {
  const { host, other, red, blue } = await cluster();
  host.child.kill('SIGSTOP');
  // This waits in the hung process's socket, while the player moves on and sends it again.
  await give(red, bolt(2));
  await give(red, bolt(2), commit);
  await give(blue, commit);
  host.child.kill('SIGCONT');
  await until(() => host.output().includes('Another room has taken it over'));

  await other.stop();
  const back = await player([host], blue.ticket);
  expect(back.view).toMatchObject({ round: 2, state: { blue: { health: 2 } } });
});

test('a squad match and its audience move to another process', async () => {
  const redis = await forTest(startRedis());
  const start = () => forTest(startServer({ REDIS_URL: redis.url }));
  const [host, other] = await Promise.all([start(), start()]);
  const made = await makeMatch('depot', host.url);
  const entries = await Promise.all([host, other].map(({ url }) => enterMatch(made.match, url)));
  expect(entries.map(({ side }) => side).sort()).toEqual(['audience', 'enemy']);
  const all = [];
  for (const { ticket } of [made, ...entries]) all.push(await player([host, other], ticket));
  const { input } = all[0].seat.menu.find(({ input }) => input.type === 'declare');
  await give(all[0], input);
  await replace(() => host.stop(), ...all);
  expect(all[0].view.state.units[input.actor].at).toEqual(input.action.target);
  await give(all[0], { ...commit, actor: input.actor });
  await until(() => all.every(({ seat }) => seat.others.every(({ connected }) => connected)));
});

test('play goes on after Redis restarts', async () => {
  const { redis, other, red, blue } = await cluster();
  await give(red, bolt(2));
  await redis.restart();
  await give(red, commit);
  await give(blue, commit);
  expect(blue.view.state.blue.health).toBe(6);
  expect((await player([other], red.ticket)).view.round).toBe(2);
});
