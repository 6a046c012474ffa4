import { createRequire } from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';
import { takeSeat } from 'roundkeeper/seat';
import { expect, onTestFinished } from 'vitest';
import { MatchChannel } from '../../examples/online/client/channel.js';
import { findDuel } from '../../examples/online/client/connect.js';
import { CODES } from '../../examples/online/protocol.js';

const fromExample = createRequire(new URL('../../examples/online/', import.meta.url));
export const { Client } = fromExample('colyseus.js');
export const { Redis } = fromExample('ioredis');

export const bolt = (target) => ({ type: 'declare', action: { feat: 'bolt', target } });
export const leap = (target) => ({ type: 'declare', action: { feat: 'leap', target } });
export const ward = { type: 'declare', action: { feat: 'ward' } };
export const commit = { type: 'commit' };
export const uncommit = { type: 'uncommit' };

export const until = (check) => expect.poll(check).toBeTruthy();
export const actorIn = (view, id = view.side) => view.actors.find((actor) => actor.id === id);
export const ordersIn = (view) => actorIn(view).queued.map(({ action }) => action);

/** Stops a server when the test ends. */
export async function forTest(starting) {
  const started = await starting;
  onTestFinished(() => started.stop());
  return started;
}

export const meet = (first, second = first) =>
  Promise.all([findDuel([first.url]), findDuel([second.url])]);

/** A seat on the example's own channel. */
export async function player(servers, ticket) {
  const channel = new MatchChannel(
    servers.map(({ url }) => url),
    ticket,
  );
  const seat = takeSeat(channel);
  onTestFinished(() => (seat.close(), channel.close()));
  await until(() => seat.view);
  return {
    ticket,
    channel,
    seat,
    get view() {
      return seat.view;
    },
    send: (move) => seat.send({ actor: seat.view.side, ...move }),
    leave: () => (channel.close(), channel.ended),
  };
}

/** Joins, and waits out the rate limit if it has to. */
async function enter(server, ticket) {
  for (;;) {
    try {
      return await new Client(server.url).joinOrCreate('match', ticket);
    } catch (error) {
      if (error.code !== CODES.flooded) throw error;
      await sleep(100);
    }
  }
}

let seats = 0;

/**
 * A bare Colyseus client, which sends whatever it is told to and keeps every message. A seat reads
 * the table's news for it.
 */
export async function wire(server, ticket, options) {
  const room = await enter(server, ticket);
  const messages = [];
  const channel = Object.assign(new EventTarget(), { send: (text) => room.send('table', text) });
  room.onMessage('*', (type, body) => {
    messages.push({ type, body: type === 'table' ? JSON.parse(body) : body });
    if (type === 'table') channel.dispatchEvent(new MessageEvent('message', { data: body }));
  });
  onTestFinished(() => room.connection.close());
  const closed = new Promise((resolve) => room.onLeave(resolve));
  const seat = takeSeat(channel, { ...options, heartbeat: Infinity });
  const name = `seat ${seats++}`;
  let count = 0;
  const client = {
    room,
    ticket,
    messages,
    closed,
    seat,
    get view() {
      return seat.view;
    },
    news: () => messages.flatMap(({ body }) => (body.type === 'news' ? body : [])),
    /** The table's answers, and the room's refusals. */
    replies: () =>
      messages.flatMap(({ type, body }) =>
        type === 'tooFast'
          ? { ok: false, code: type, message: body }
          : (body.answers ?? []).map(({ refusal }) => ({ ok: !refusal, ...refusal })),
      ),
    /** What a seat sends for an input, as of the news so far. */
    ask(input) {
      const { stamp, from, steps } = client.news().at(-1);
      const place = { opened: stamp[0], shown: from + steps.length };
      const id = `${name} ${++count}`;
      return { roundkeeper: 1, type: 'send', seat: name, count, id, ...place, input };
    },
    askFor: (move) => client.ask({ actor: seat.view.side, ...move }),
    post: (ask) => channel.send(JSON.stringify(ask)),
    async raw(ask) {
      const before = client.replies().length;
      client.post(ask);
      await until(() => client.replies().length > before);
      return client.replies()[before];
    },
    send: (move) => client.raw(client.askFor(move)),
  };
  // The rate limit may have dropped the seat's hello.
  const hellos = setInterval(() => channel.dispatchEvent(new Event('open')), 1000);
  await until(() => seat.view).finally(() => clearInterval(hellos));
  return client;
}

/** Seats two clients in a new duel, and gives them as `{ red, blue }`. */
export async function duel(server, join = wire) {
  const both = await Promise.all((await meet(server)).map((ticket) => join(server, ticket)));
  return Object.fromEntries(both.map((client) => [client.view.side, client]));
}

/** Each move must be accepted. Tests play faster than people, so it waits out the rate limit. */
export async function give(client, ...moves) {
  for (const move of moves) {
    let reply;
    while ((reply = await client.send(move)).code === 'tooFast') await sleep(500);
    expect(reply, reply.message).toMatchObject({ ok: true });
  }
}

/** Two bolts a round from red, and nothing from blue, until the duel is over. */
export async function finish(red, blue) {
  while (red.view.phase !== 'over') {
    const { round, state } = red.view;
    await give(red, bolt(state.blue.stone), bolt(state.blue.stone), commit);
    await give(blue, commit);
    await until(() => red.view.round > round || red.view.phase === 'over');
  }
}
