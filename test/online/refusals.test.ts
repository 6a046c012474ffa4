import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { CODES, RATE_LIMIT } from '../../examples/online/protocol.js';
import { RateLimit } from '../../examples/online/server/rate-limit.js';
import { freePort, startServer } from './processes.js';
import { bolt, Client, commit, duel, finish, give, ordersIn, until, wire } from './support.js';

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
  const { input } = red.envelope(bolt(1));
  const withAction = (action) => ({ seq: 1, input: { ...input, action } });
  const deep = JSON.parse('['.repeat(200) + ']'.repeat(200));
  for (const [message, code = 'malformed'] of [
    [undefined],
    [null],
    ['commit'],
    [[input]],
    [input],
    [{ seq: 0, input }],
    [{ seq: 1.5, input }],
    [{ seq: 1, input: { ...input, request: undefined } }],
    [{ seq: 1, input: { ...input, type: 'win' } }],
    [withAction({ feat: 'bolt' })],
    [withAction({ feat: 'bolt', target: 5 })],
    [withAction({ feat: 'bolt', target: '1' })],
    [withAction({ feat: 'bolt', target: NaN })],
    [withAction({ feat: 'bolt', target: new Date(0) })],
    [withAction({ feat: 'bolt', target: 1, deep })],
    [withAction({ feat: 'constructor' }), 'unknownFeat'],
  ]) {
    expect(await red.raw(message), JSON.stringify(message)).toMatchObject({ ok: false, code });
  }
  expect(await red.raw({ seq: 1, input }, 'other')).toMatchObject({ code: 'malformed' });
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
    [13, 0xa5, ...Buffer.from('input')],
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
  red.room.send('input', red.envelope({ ...bolt(1), note: 'x'.repeat(5000) }));
  expect(await red.closed).toBe(1009);
  const padded = { ...red.ticket, note: 'x'.repeat(5000) };
  await expect(new Client(server.url).joinOrCreate('duel', padded)).rejects.toThrow();
  await expectAlive(await wire(server, red.ticket), blue);
});

test('a repeated message is refused, also on a new connection', async () => {
  const { red, blue } = await duel(server);
  const message = red.envelope(bolt(1));
  expect(await red.raw(message)).toEqual({ seq: 1, ok: true });
  expect(await red.raw(message)).toMatchObject({ seq: 1, ok: false, code: 'repeated' });
  const back = await wire(server, red.ticket);
  expect(await back.raw(message)).toMatchObject({ code: 'repeated' });
  expect(ordersIn(back.view)).toHaveLength(1);
  await give(back, { type: 'retract' });
  await expectAlive(back, blue);
});

test('a late message is refused', async () => {
  const { red, blue } = await duel(server);
  const { request } = red.envelope(commit).input;
  await give(red, commit);
  expect(await red.send({ ...bolt(1), request })).toMatchObject({ ok: false });
  await give(blue, commit);
  await until(() => red.view.round === 2);
  expect(await red.send({ ...bolt(1), request })).toMatchObject({ ok: false, code: 'stale' });
  await expectAlive(red, blue);
  expect(await red.send({ ...bolt(1), request })).toMatchObject({ ok: false, code: 'over' });
});

/** Sends many messages at once, and gives their replies. */
async function volley(client, count) {
  const before = client.replies().length;
  for (let seq = 1; seq <= count; seq++) client.room.send('input', { seq, input: { request: -1 } });
  await until(() => client.replies().length === before + count);
  return client.replies().slice(before);
}

const taken = (replies) => replies.filter(({ code }) => code !== 'tooFast').length;
const allowedSince = (start) =>
  RATE_LIMIT.burst + (RATE_LIMIT.perSecond * (performance.now() - start)) / 1000;

test('messages over the rate limit are refused, change nothing, and cost the rival nothing', async () => {
  const { red, blue } = await duel(server);
  const order = red.envelope(bolt(1));
  server.child.kill('SIGSTOP');
  for (let count = 0; count < 60; count++) red.room.send('input', count);
  red.room.send('input', order);
  server.child.kill('SIGCONT');
  await until(() => red.replies().length === 61);
  expect(taken(red.replies())).toBeGreaterThanOrEqual(RATE_LIMIT.burst - 1);
  expect(red.replies()).toContainEqual({
    seq: order.seq,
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
    for (let count = 0; count < 10; count++) seated.send('input', count);
    try {
      seated = await new Client(server.url).joinOrCreate('duel', red.ticket);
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
  for (let count = 0; count < 500; count++) red.room.send('input', count);
  server.child.kill('SIGCONT');
  expect(await red.closed).toBe(CODES.flooded);
  expect(red.replies().map(({ code }) => code)).toContain('tooFast');
  await expect(new Client(server.url).joinOrCreate('duel', red.ticket)).rejects.toMatchObject({
    code: CODES.flooded,
  });
  await expectAlive(await wire(server, red.ticket), blue);
});

test.each([
  [{ PORT: 'http' }, 'PORT must be a whole number'],
  [{ TICK_MS: '0' }, 'TICK_MS must be a whole number from 10'],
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
