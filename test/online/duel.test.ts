import { createHash, randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { game as mages } from '../../examples/online/games/mages.js';
import { DEADLINE, LAST_ROUND } from '../../examples/online/protocol.js';
import { importGame, startOf, tableOf } from '../../examples/online/server/game.js';
import { newBattle as newSquadBattle } from '../../examples/squad/rules.js';
import { startRedis, startServer } from './processes.js';
import { actorIn, bolt, commit, forTest, give, ordersIn, player, Redis, until } from './support.js';

const games = new Map([[mages.name, mages]]);
const open = (start) => tableOf(games, { start, frames: [] }, { save() {} });
const fixture = (name) => readFileSync(new URL(name, import.meta.url), 'utf8');

/** Puts a match into Redis as a server without tables did, and gives its tickets. */
async function storeAsBefore(redis, save) {
  const admin = new Redis(redis.url);
  onTestFinished(() => admin.disconnect());
  const match = randomUUID();
  const hash = (token) => createHash('sha256').update(token).digest('hex');
  const seats = JSON.stringify({ red: hash('r'), blue: hash('b') });
  await admin.hset(`duel:${match}`, { seats, save, claim: 7 });
  return ['r', 'b'].map((token) => ({ match, token }));
}

async function serverOnRedis() {
  const redis = await forTest(startRedis());
  const start = () => forTest(startServer({ REDIS_URL: redis.url, TICK_MS: '5000' }));
  return { redis, start, server: await start() };
}

test('after the last round the healthier mage wins, or it is a draw', async () => {
  const [idle, fought] = ['a', 'b'].map((seed) => open(startOf(mages, mages.start(seed))));
  await fought.apply({ ...bolt(1), actor: 'red' });
  for (const table of [idle, fought]) {
    for (let round = 0; round < LAST_ROUND; round++) {
      await table.apply({ type: 'tick', count: DEADLINE });
    }
  }
  expect(idle.battle).toMatchObject({ round: LAST_ROUND, result: 'draw' });
  expect(fought.battle).toMatchObject({ round: LAST_ROUND, result: 'red' });
});

test.each([
  ['released-duel.json', 1, 6],
  ['duel-with-past.json', 2, 2],
])('%s, from a server without tables, goes on and is stored anew', async (name, round, health) => {
  const { redis, server, start } = await serverOnRedis();
  const tickets = await storeAsBefore(redis, fixture(name));
  const [red, blue] = await Promise.all(tickets.map((ticket) => player([server], ticket)));
  expect(red.view.round).toBe(round);
  expect(ordersIn(red.view)).toEqual([{ feat: 'bolt', target: 2 }]);
  expect(actorIn(blue.view, 'red').committed).toBe(true);
  await give(blue, commit);
  await Promise.all([red.leave(), blue.leave(), server.stop('SIGTERM')]);

  const { view, seat } = await player([await start()], blue.ticket);
  expect(view).toMatchObject({ round: round + 1, state: { blue: { health } } });
  expect(seat.log).toContainEqual({ type: 'roundStart', round: round + 1 });
});

test('a squad match that was stored without a clock goes on with one', async () => {
  const { redis, server } = await serverOnRedis();
  const battle = newSquadBattle('a', { enemy: 'input' });
  battle.runRound();
  const save = JSON.stringify({ game: 'squad', battle: battle.save() });
  const { view } = await player([server], (await storeAsBefore(redis, save))[0]);
  expect(view.requests[0]).toMatchObject({ side: 'squad', ticksLeft: expect.any(Number) });
});

test('a game with load and no rules is hosted, and goes on in a new room', async () => {
  const game = await importGame('../../test/online/load-only.ts');
  const games = new Map([[game.name, game]]);
  const kept = { start: startOf(game, game.start('a')), frames: [] };
  const store = { save: (head) => Object.assign(kept, { head: JSON.stringify(head) }) };
  const first = tableOf(games, kept, store);
  expect(await first.apply({ type: 'commit', actor: 'red' })).toEqual({ ok: true });
  await first.close();
  const { battle } = tableOf(games, kept, store);
  expect(battle.actorInfo('red').committed).toBe(true);
  expect(battle.checksum()).toBe(first.battle.checksum());
});

test('a save of one game is not opened as another', () => {
  expect(() => open(startOf({ name: 'chess' }, mages.start('a')))).toThrow(
    'This match is of "chess", which the server does not host.',
  );
});

test('a rule that throws is logged, and the duel goes on', async () => {
  const { redis, server } = await serverOnRedis();
  const saved = JSON.parse(startOf(mages, mages.start('a')));
  saved.battle.state.blue = { health: 10, stone: { toString: null, valueOf: null } };
  const tickets = await storeAsBefore(redis, JSON.stringify(saved));
  const [red, blue] = await Promise.all(tickets.map((ticket) => player([server], ticket)));
  await give(red, bolt(1), commit);
  await give(blue, commit);
  expect(blue.view.round).toBe(2);
  await until(() => server.output().includes('RuleError'));
  expect(server.output().match(/In match /g)).toHaveLength(1);
});
