import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { CODES, RATE_LIMIT } from '../../examples/online/protocol.js';
import { RateLimit } from '../../examples/online/server/rate-limit.js';
import { freePort, startByNpm, startServer } from './processes.js';
import { bolt, Client, commit, duel, finish, give, ordersIn, until, wire } from './support.js';
import { player } from './support.js';

let server;
beforeAll(async () => void (server = await startServer({ TICK_MS: '5000' })));
afterAll(() => server.stop());

/** The same room, with nothing queued for red, still plays its duel to the end. */
async function expectAlive(red, blue) {
  expect(red.room.roomId).toBe(blue.room.roomId);
  expect(ordersIn(red.view)).toEqual([]);
  await finish(red, blue);
  expect(blue.view.result).toBe('red');
}

test('malformed messages are refused', async () => {
  const { red, blue } = await duel(server);
  const ask = red.askFor(bolt(1));
  const { input } = ask;
  // What is no seat's message gets no answer.
  const wrong = [{ count: -1 }, { count: 1.5 }, { shown: undefined }, { type: 'win' }];
  for (const message of [null, 'commit', [ask], input]) red.post(message);
  for (const change of wrong) red.post({ ...ask, ...change });
  for (const message of [undefined, ask, '{']) red.room.send('table', message);
  red.room.send('other', JSON.stringify(ask));

  const withAction = (action) => ({ ...input, action });
  const deep = JSON.parse('['.repeat(200) + ']'.repeat(200));
  const refused = [
    [undefined],
    ['commit'],
    [[input]],
    [{ ...input, type: 'win' }],
    [withAction({ feat: 'bolt' })],
    [withAction({ feat: 'bolt', target: 5 })],
    [withAction({ feat: 'bolt', target: '1' })],
    [withAction({ feat: 'bolt', target: NaN })],
    [withAction({ feat: 'bolt', target: new Date(0) })],
    [withAction({ feat: 'bolt', target: 1, deep })],
    [withAction({ feat: 'constructor' }), 'unknownFeat'],
  ];
  for (const [sent, code = 'malformed'] of refused) {
    expect(await red.raw(red.ask(sent)), JSON.stringify(sent)).toMatchObject({ ok: false, code });
  }
  expect(red.replies()).toHaveLength(refused.length);
  await expectAlive(red, blue);
});

test('bytes that are no message cost their sender the connection at most', async () => {
  const { red: first, blue } = await duel(server);
  let red = first;
  const tail = fc.uint8Array({ maxLength: 12 });
  const heads = [
    [],
    [13],
    [17],
    [13, 0xdb, 255, 255, 255, 255],
    [13, 0xa5, ...Buffer.from('table')],
  ];
  const frames = heads.flatMap((head) =>
    [[], [0xdd, 255, 255, 255, 255], ...fc.sample(tail, { seed: 8, numRuns: 12 })].map((rest) =>
      Uint8Array.from([...head, ...rest]),
    ),
  );
  for (const frame of frames) {
    red.room.connection.send(frame);
    red = await wire(server, red.ticket);
  }
  await expectAlive(red, blue);
});

test('an oversized message closes its connection, and the player can come back', async () => {
  const { red, blue } = await duel(server);
  red.post(red.askFor({ ...bolt(1), note: 'x'.repeat(5000) }));
  expect(await red.closed).toBe(1009);
  const padded = { ...red.ticket, note: 'x'.repeat(5000) };
  await expect(new Client(server.url).joinOrCreate('match', padded)).rejects.toThrow();
  await expectAlive(await wire(server, red.ticket), blue);
});

test('a repeated message counts once, also on a new connection', async () => {
  const { red, blue } = await duel(server);
  const message = red.askFor(bolt(1));
  expect(await red.raw(message)).toEqual({ ok: true });
  expect(await red.raw(message)).toEqual({ ok: true });
  const back = await wire(server, red.ticket);
  expect(await back.raw(message)).toEqual({ ok: true });
  expect(ordersIn(back.view)).toHaveLength(1);
  await give(back, { type: 'retract' });
  await expectAlive(back, blue);
});

test('a late message is refused', async () => {
  const { red, blue } = await duel(server);
  const { shown } = red.askFor(commit);
  const sendLate = () => red.raw({ ...red.askFor(bolt(1)), shown });
  await give(red, commit);
  expect(await sendLate()).toMatchObject({ ok: false });
  await give(blue, commit);
  await until(() => red.view.round === 2);
  expect(await sendLate()).toMatchObject({ ok: false, code: 'stale' });
  await expectAlive(red, blue);
  await sleep(200);
  expect(await sendLate()).toMatchObject({ ok: false, code: 'over' });
});

/** Sends many messages at once, and gives their replies. */
async function volley(client, count) {
  const before = client.replies().length;
  for (let sent = 0; sent < count; sent++) client.post(client.ask({}));
  await until(() => client.replies().length === before + count);
  return client.replies().slice(before);
}

const taken = (replies) => replies.filter(({ code }) => code !== 'tooFast').length;
const allowedSince = (start) =>
  RATE_LIMIT.burst + (RATE_LIMIT.perSecond * (performance.now() - start)) / 1000;

test('messages over the rate limit are refused, change nothing, and cost the rival nothing', async () => {
  const { red, blue } = await duel(server);
  server.child.kill('SIGSTOP');
  for (let count = 0; count < 60; count++) red.post(red.ask({}));
  red.post(red.askFor(bolt(1)));
  server.child.kill('SIGCONT');
  await until(() => red.replies().length === 61);
  // The join and the seat's two hellos have counted.
  expect(taken(red.replies())).toBeGreaterThanOrEqual(RATE_LIMIT.burst - 3);
  expect(red.replies()).toContainEqual({
    ok: false,
    code: 'tooFast',
    message: 'Too fast: send at most 10 messages a second, or 40 at once.',
  });
  expect(taken(await volley(blue, 20))).toBe(20);
  await expectAlive(red, blue);
});

test.each(['the same room', 'a new room'])('coming back to %s resets no limit', async (where) => {
  const start = performance.now();
  const { red, blue } = await duel(server);
  if (where === 'a new room') await blue.room.leave();
  const first = await volley(red, RATE_LIMIT.burst);
  await red.room.leave();
  if (where === 'a new room') await sleep(1500);
  const back = await wire(server, red.ticket);
  expect(back.room.roomId === red.room.roomId).toBe(where === 'the same room');
  // Few enough that these refusals and those of the join do not close the connection.
  const second = await volley(back, RATE_LIMIT.refusals - 10);
  expect(taken([...first, ...second])).toBeLessThanOrEqual(allowedSince(start));
});

test('joins count toward the limit, and a refused one leaves the seat as it is', async () => {
  const { red } = await duel(server);
  let [seated, refusal] = [red.room];
  for (let joins = 0; !refusal && joins < 50; joins++) {
    for (let count = 0; count < 10; count++) seated.send('table', count);
    try {
      seated = await new Client(server.url).joinOrCreate('match', red.ticket);
      seated.onMessage('*', () => {});
    } catch (error) {
      refusal = error;
    }
  }
  expect(refusal).toMatchObject({
    code: CODES.flooded,
    message: expect.stringMatching(/^Too fast/),
  });
  expect(seated.connection.isOpen).toBe(true);
  await seated.leave();
});

test("the example's channel keeps to the limit, however fast its seat asks", async () => {
  const { red } = await duel(server, (at, ticket) => player([at], ticket));
  const links = [];
  red.channel.subscribe(() => links.push(red.channel.link));
  const look = () => red.seat.look({ ...bolt(1), actor: 'red' });
  const count = RATE_LIMIT.burst + RATE_LIMIT.refusals + 10;
  expect(await Promise.all(Array.from({ length: count }, look))).toEqual(Array(count).fill({}));
  expect(links).not.toContain('connecting');
});

test('a ban ends, and the allowance comes back at the stated rate up to the burst', () => {
  const limit = new RateLimit();
  const send = (count, now) => {
    const verdicts = { take: 0, refuse: 0, cutOff: 0 };
    while (count--) verdicts[limit.judge('red', now)]++;
    return verdicts;
  };
  expect(send(100, 0)).toEqual({ take: 40, refuse: 40, cutOff: 20 });
  expect(send(1, 4999)).toEqual({ take: 0, refuse: 0, cutOff: 1 });
  expect(send(41, 5000)).toEqual({ take: 40, refuse: 1, cutOff: 0 });
  expect(send(100, 7500)).toEqual({ take: 25, refuse: 6, cutOff: 69 });
  expect(send(100, 500_000)).toEqual({ take: 40, refuse: 40, cutOff: 20 });
});

test('a flood closes its connection, and keeps its sender out for a while', async () => {
  const { red, blue } = await duel(server);
  // Stopped, the server finds them all waiting when it goes on.
  server.child.kill('SIGSTOP');
  for (let count = 0; count < 500; count++) red.room.send('table', count);
  server.child.kill('SIGCONT');
  expect(await red.closed).toBe(CODES.flooded);
  expect(red.replies().map(({ code }) => code)).toContain('tooFast');
  await expect(new Client(server.url).joinOrCreate('match', red.ticket)).rejects.toMatchObject({
    code: CODES.flooded,
  });
  await expectAlive(await wire(server, red.ticket), blue);
});

test.each([
  [{ PORT: 'http' }, 'PORT must be a whole number'],
  [{ TICK_MS: '0' }, 'TICK_MS must be a whole number from 10'],
  [{ GRACE_SECONDS: '0' }, 'GRACE_SECONDS must be a whole number from 1'],
  [{ REDIS_URL: '127.0.0.1' }, 'REDIS_URL must be a redis:// URL'],
  [{ PUBLIC_ADDRESS: 'ws://127.0.0.1' }, 'PUBLIC_ADDRESS must be a host and port'],
  [{ GAME: 'games/none.ts' }, 'GAME must be the path of a module that loads'],
  [{ GAME: 'protocol.ts' }, 'GAME must export `game`'],
])('the setting %j is refused by name', async (settings, message) => {
  await expect(startServer(settings)).rejects.toThrow(
    `Exit code 1: The server did not start. ${message}`,
  );
});

test('a port in use, or a Redis that is down, stops the start with the cause', async () => {
  const PORT = new URL(server.url).port;
  await expect(startServer({ PORT })).rejects.toThrow(/did not start.*address already in use/);
  const REDIS_URL = `redis://127.0.0.1:${await freePort()}`;
  await expect(startServer({ REDIS_URL })).rejects.toThrow(/did not start.*REDIS_URL/);
});

test('SIGTERM to `npm run online` stops the server', async () => {
  const npm = await startByNpm();
  let hasClosed = false;
  onTestFinished(() => void (hasClosed || process.kill(-npm.child.pid, 'SIGKILL')));
  expect((await fetch(npm.url)).ok).toBe(true);
  // npm's output closes only when the server, which shares it, has ended too.
  void npm.stop('SIGTERM').then(() => (hasClosed = true));
  await until(() => hasClosed);
  await expect(fetch(npm.url)).rejects.toThrow();
});
