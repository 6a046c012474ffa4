import { createRequire } from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished } from 'vitest';
import { findDuel } from '../../examples/online/client/connect.js';
import { Player } from '../../examples/online/client/player.js';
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

/** The example's own client, with every update that it got. */
export async function player(servers, ticket) {
  const updates = [];
  const urls = servers.map(({ url }) => url);
  const joined = new Player(urls, ticket, { update: (update) => updates.push(update) });
  onTestFinished(() => void joined.leave());
  await until(() => joined.view);
  return Object.assign(joined, { ticket, updates });
}

/** Joins, and waits out the rate limit if it has to. */
async function enter(server, ticket) {
  for (;;) {
    try {
      return await new Client(server.url).joinOrCreate('duel', ticket);
    } catch (error) {
      if (error.code !== CODES.flooded) throw error;
      await sleep(100);
    }
  }
}

/** A bare Colyseus client, which sends whatever it is told to and keeps every message. */
export async function wire(server, ticket) {
  const room = await enter(server, ticket);
  const messages = [];
  const of = (type) => messages.filter((each) => each.type === type).map(({ body }) => body);
  room.onMessage('*', (type, body) => messages.push({ type, body }));
  onTestFinished(() => room.connection.close());
  const closed = new Promise((resolve) => room.onLeave(resolve));
  let seq = 0;
  const client = {
    room,
    ticket,
    messages,
    closed,
    get view() {
      return of('update').at(-1)?.view;
    },
    updates: () => of('update'),
    replies: () => of('reply'),
    async raw(message, type = 'input') {
      const count = of('reply').length;
      room.send(type, message);
      await until(() => of('reply').length > count);
      return of('reply')[count];
    },
    envelope(move) {
      const { side, requests, round } = client.view;
      const own = requests.filter((each) => each.side === side);
      const request = (own.find(({ actor }) => actor === move.actor) ?? own[0])?.id;
      seq = Math.max(seq, of('update').at(-1).seq) + 1;
      const answers = move.type === 'uncommit' ? { round } : { request };
      return { seq, input: { actor: side, ...answers, ...move } };
    },
    send: (move) => client.raw(client.envelope(move)),
  };
  await until(() => client.view);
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
