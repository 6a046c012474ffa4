import { afterAll, beforeAll, expect, test } from 'vitest';
import { MatchChannel } from '../../examples/online/client/channel.js';
import { CODES } from '../../examples/online/protocol.js';
import { startServer } from './processes.js';
import { actorIn, bolt, commit, leap, ordersIn, uncommit, ward } from './support.js';
import { Client, duel, finish, forTest, give, meet, player, until, wire } from './support.js';

let server;
beforeAll(async () => void (server = await startServer({ TICK_MS: '5000' })));
afterAll(() => server.stop());

const asPlayer = (at, ticket) => player([at], ticket);

/** All that a client was sent, but for the menus of its own side, which name every feat. */
const told = ({ messages, view }) =>
  JSON.stringify(messages, (key, value) =>
    key === 'menu' ? value.filter(({ actor }) => actor !== view.side) : value,
  );

test('a game plays to its end', async () => {
  const { red, blue } = await duel(server, asPlayer);
  await give(red, bolt(0), bolt(1), commit);
  await give(blue, leap(0), ward, commit);
  await until(() => red.view.round === 2);
  expect(red.view.state).toEqual({ red: { health: 10, stone: 2 }, blue: { health: 7, stone: 0 } });

  await finish(red, blue);
  expect([red.view.result, blue.view.result]).toEqual(['red', 'red']);
  expect(blue.seat.log.at(-1)).toMatchObject({ type: 'battleEnd', result: 'red' });
});

test('no message holds an order of the rival before it is played', async () => {
  const { red, blue } = await duel(server);
  await give(red, leap(4), { type: 'retract' }, bolt(2), bolt(2), commit);
  await until(() => actorIn(blue.view, 'red').committed);
  expect(told(blue)).not.toMatch(/bolt|leap|seed|random/);

  await give(blue, commit);
  await until(() => red.view.round === 2);
  // The first of these ends the duel, so the second is never played.
  await give(red, bolt(2), leap(0), commit);
  await give(blue, commit);
  expect(blue.view.result).toBe('red');
  expect(told(blue)).toMatch(/bolt/);
  expect(told(blue)).not.toMatch(/leap/);
});

test('not even the number of messages tells how many orders the rival gave', async () => {
  const heard = async (...moves) => {
    const { red, blue } = await duel(server);
    await until(() => blue.seat.others[0]?.connected);
    const before = blue.news().length;
    await give(red, ...moves, commit);
    await until(() => actorIn(blue.view, 'red').committed);
    // A tick may come between. Its news has no step, a later clock, and moves the stamp on.
    const all = blue.news();
    const ticks = (at) => all[at].standing.clocks[0].ticksLeft;
    const isTick = (at) => !all[at].steps.length && ticks(at) < ticks(at - 1);
    const rest = all.filter((_, at) => at >= before && !isTick(at));
    const serials = all.slice(before - 1).map(({ stamp }, at) => stamp[1] - at);
    expect(new Set(serials).size).toBe(1);
    const moving = ['ticksLeft', 'stamp', 'since'];
    return JSON.stringify(rest, (key, value) => (moving.includes(key) ? undefined : value));
  };
  const quiet = await heard();
  expect(JSON.parse(quiet)).toHaveLength(1);
  expect(await heard(bolt(1), { type: 'retract' }, leap(3), ward)).toBe(quiet);
});

test('a player who walks away times out, and play goes on to the end', async () => {
  const fast = await forTest(startServer({ TICK_MS: '200' }));
  const { red, blue } = await duel(fast, asPlayer);
  await give(blue, leap(4));
  await blue.leave();
  await give(red, bolt(3), commit);
  await until(() => red.view.round > 1);
  expect(actorIn(red.view, 'blue').timedOut).toBe(true);
  expect(red.view.state.blue).toEqual({ health: 8, stone: 4 });

  await give(red, bolt(4), bolt(4), commit);
  await until(() => red.view.phase === 'over');
  expect(red.view.result).toBe('red');
});

test('a player who reconnects sees the state, the orders and the clock as they are', async () => {
  const { red, blue } = await duel(server);
  await give(red, bolt(2), commit);
  await give(blue, commit, leap(1));
  const before = blue.view;
  blue.room.connection.close();
  await blue.closed;
  await give(red, ward, commit);

  const back = await player([server], blue.ticket);
  expect(back.view).toMatchObject({ side: 'blue', round: 2, state: { blue: { health: 6 } } });
  expect(ordersIn(back.view)).toEqual([{ feat: 'leap', target: 1 }]);
  expect(actorIn(back.view, 'red')).toMatchObject({ committed: true });
  expect(actorIn(back.view, 'red').queued).toBeUndefined();
  expect(back.view.requests[0].ticksLeft).toBeLessThanOrEqual(before.requests[0].ticksLeft);
  await give(back, commit);
  expect(back.view.state.blue.stone).toBe(1);
});

test('a commit can be taken back until both are in', async () => {
  const { red, blue } = await duel(server);
  expect(await red.send(uncommit)).toMatchObject({ ok: false, code: 'notAllowed' });
  await give(red, bolt(2), commit);
  await until(() => actorIn(blue.view, 'red').committed);
  expect(await blue.send({ ...uncommit, actor: 'red' })).toMatchObject({ code: 'forbidden' });
  const { shown } = red.askFor(uncommit);
  await give(red, uncommit);
  await until(() => !actorIn(blue.view, 'red').committed);
  await give(blue, commit);
  await give(red, { type: 'retract' }, bolt(1), commit);
  expect(red.view).toMatchObject({ round: 2, state: { blue: { health: 8 } } });

  await give(red, commit);
  expect(await red.raw({ ...red.askFor(uncommit), shown })).toMatchObject({ code: 'stale' });
  expect(actorIn(red.view).committed).toBe(true);
});

test('a player who comes back is told once of all that was shown or missed, and no more', async () => {
  const { red, blue } = await duel(server);
  await give(red, bolt(2), commit);
  await give(blue, ward, commit, commit);
  await blue.room.leave();
  const shown = blue.seat.log;
  await give(red, bolt(1), commit, leap(4));

  const back = await wire(server, blue.ticket);
  const past = back.seat.log;
  await give(back, ward);
  expect(past[0]).toMatchObject({ type: 'roundStart', round: 1 });
  expect(past.slice(0, shown.length)).toEqual(shown);
  expect(JSON.stringify(past.slice(shown.length))).toContain('{"damage":2}');
  expect(told(back)).not.toMatch(/leap/);
  expect(back.news().at(-1).from).toBeGreaterThanOrEqual(back.news()[0].steps.length);
  expect(back.seat.log.slice(past.length).map(({ type }) => type)).not.toContain('roundStart');
});

test('a duel that both have left goes on in a new room', async () => {
  const { red, blue } = await duel(server);
  await give(red, bolt(2));
  await Promise.all([red.room.leave(), blue.room.leave()]);
  let back;
  await until(async () => {
    await back?.room.leave();
    await new Promise((resolve) => setTimeout(resolve, 1500));
    back = await wire(server, red.ticket);
    return back.room.roomId !== red.room.roomId;
  });
  expect(ordersIn(back.view)).toEqual([{ feat: 'bolt', target: 2 }]);
});

test("nobody can take another player's side", async () => {
  const { red, blue } = await duel(server);
  const [elsewhere] = await meet(server);
  const { match: id } = red.ticket;
  const stranger = new Client(server.url);
  for (const ticket of [
    {},
    { match: id, side: 'red' },
    { match: id, token: '' },
    { match: id, token: elsewhere.token },
    { match: [id], token: red.ticket.token },
  ]) {
    await expect(stranger.joinOrCreate('match', ticket)).rejects.toMatchObject({
      code: CODES.noSeat,
    });
  }
  await expect(stranger.joinById(red.room.roomId)).rejects.toThrow('invalid method');
  await expect(stranger.create('match', blue.ticket)).rejects.toThrow('invalid method');
  await expect(stranger.reconnect(red.room.reconnectionToken)).rejects.toThrow('invalid method');

  const request = blue.view.requests.find(({ side }) => side === 'red').id;
  for (const move of [bolt(0), commit, { type: 'leave' }, { type: 'tick', count: 20 }]) {
    const reply = await blue.send({ ...move, actor: 'red', side: 'red', request });
    expect(reply).toMatchObject({ ok: false, code: 'forbidden' });
  }
  expect((await wire(server, { ...blue.ticket, side: 'red' })).view.side).toBe('blue');
  await give(red, ward);
  expect(ordersIn(red.view)).toEqual([{ feat: 'ward' }]);
});

test('a second connection with the same ticket replaces the first', async () => {
  const { red } = await duel(server, asPlayer);
  await give(red, ward);
  const second = await player([server], red.ticket);
  expect(await red.channel.ended).toBe('replaced');
  await give(second, bolt(0));
  expect(ordersIn(second.view)).toHaveLength(2);
});

test('a client gives up on a duel that the server does not have', async () => {
  const lost = new MatchChannel([server.url], { match: crypto.randomUUID(), token: 'old' });
  expect(await lost.ended).toBe('noSeat');
});

test('players who arrive at once all get a rival', async () => {
  const tickets = (await Promise.all(Array.from({ length: 10 }, () => meet(server)))).flat();
  expect(new Set(tickets.map(({ token }) => token)).size).toBe(20);
  expect(new Set(tickets.map(({ match }) => match)).size).toBe(10);
});
