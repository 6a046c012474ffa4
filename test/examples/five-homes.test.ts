import { once } from 'node:events';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { WebSocket as Reconnecting } from 'partysocket';
import { takeSeat } from 'roundkeeper/seat';
import { expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { matchServer } from '../support/match-server.js';

const until = (check) => vi.waitUntil(check, { timeout: 60_000 });
const strike = (actor) => ({ type: 'declare', actor, action: { feat: 'strike' } });
const swings = (seat) => seat.log.filter((event) => event.cue?.endsWith('swings')).length;

function sit(server, side) {
  const options = { WebSocket, minReconnectionDelay: 50, maxReconnectionDelay: 200 };
  const socket = new Reconnecting(`ws://127.0.0.1:${server.port}/one/${side}`, [], options);
  const seat = takeSeat(socket, { heartbeat: 200 });
  onTestFinished(() => {
    seat.close();
    socket.close();
  });
  return seat;
}

test.each(
  [['page'], ['hot-seat'], ['worker', 'worker-table'], ['server'], ['online'], ['film']].map(
    (names) => [names],
  ),
)('%j takes under 40 lines of code', (names) => {
  const lines = names.flatMap((name) =>
    readFileSync(`examples/five-homes/${name}.ts`, 'utf8').split('\n'),
  );
  expect(lines.filter((line) => !/^\s*(\/\/|$)/.test(line)).length).toBeLessThan(40);
});

test('a match survives SIGKILL and a torn line, and an input on its way counts once', async () => {
  const server = await matchServer();
  expect(server.address).toBe('127.0.0.1');
  const seats = { knight: sit(server, 'knight'), troll: sit(server, 'troll') };
  for (const side of ['knight', 'troll']) {
    await until(() => seats[side].status === 'asked');
    const sent = seats[side].send(strike(side));
    if (side === 'knight') await sent;
    await server.kill();
    appendFileSync(`${server.folder}/one.frames`, '\n{"format":1,"ta');
    await server.start();
    expect(await sent).toEqual({ ok: true });
  }
  await until(() => seats.knight.status === 'asked' && swings(seats.knight) === 2);

  // What was appended after a torn line is read too.
  await server.kill();
  await server.start();
  const late = sit(server, 'knight');
  await until(() => late.status === 'asked');
  expect(late.log).toEqual(seats.knight.log);
  expect(late.view).toEqual(seats.knight.view);
});

test('a bad path or a damaged match closes only that socket', async () => {
  const server = await matchServer();
  for (const part of ['head', 'frames']) writeFileSync(`${server.folder}/bad.${part}`, '{');
  for (const [path, code] of [
    ['one/dragon', 1008],
    ['bad/knight', 1011],
  ]) {
    const [given] = await once(new WebSocket(`ws://127.0.0.1:${server.port}/${path}`), 'close');
    expect(given).toBe(code);
  }
  const seat = sit(server, 'knight');
  await until(() => seat.status === 'asked');
});
