import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { enterMatch, makeMatch, matchIn } from '../../examples/online/client/matches.js';
import { game } from '../../examples/online/games/squad.js';
import { MAPS } from '../../examples/squad/maps.js';
import { startServer } from './processes.js';
import { meet, player, until } from './support.js';

let server;
beforeAll(async () => void (server = await startServer({ TICK_MS: '500', GRACE_SECONDS: '3' })));
afterAll(() => server.stop());

const sit = ({ ticket }) => player([server], ticket);
const enter = ({ link }) => enterMatch(matchIn(link), server.url);
const ticksOf = ({ view }) => view.requests[0].ticksLeft;

test('the first to follow a link is the enemy, and the next can only watch', async () => {
  const made = await makeMatch('depot', server.url);
  expect(made).toMatchObject({ side: 'squad', isPlayer: true, graceSeconds: 3 });
  expect(made.link).not.toContain(made.ticket.token);
  expect(await enter(made)).toMatchObject({ side: 'enemy', isPlayer: true });
  const [squad, watcher] = [await sit(made), await sit(await enter(made))];
  expect(watcher.view.side).toBe('audience');
  expect(watcher.view.state.units).toEqual({});
  expect(await watcher.send(squad.seat.menu[0].input)).toMatchObject({ code: 'forbidden' });
});

test('a tab that has storage gets its own side back, and leaves the free one free', async () => {
  const kept = new Map();
  vi.stubGlobal('sessionStorage', {
    getItem: (key) => kept.get(key) ?? null,
    setItem: (key, text) => kept.set(key, text),
  });
  onTestFinished(() => void vi.unstubAllGlobals());
  const made = await makeMatch('depot', server.url);
  expect(await enter(made)).toEqual({ ...made, isRemembered: true });
  kept.clear();
  for (let load = 0; load < 2; load++) expect((await enter(made)).side).toBe('enemy');
});

test('neither the clock nor the grace period runs before the friend has come', async () => {
  const made = await makeMatch('depot', server.url);
  const squad = await sit(made);
  const full = ticksOf(squad);
  await sleep(4000);
  expect([ticksOf(squad), squad.channel.beat.hasBegun]).toEqual([full, false]);
  await sit(await enter(made));
  await until(() => ticksOf(squad) < full && squad.channel.beat.hasBegun);
});

test('one who comes back in time plays on, and one who has left for good loses', async () => {
  const made = await makeMatch('depot', server.url);
  const [squad, friend] = [await sit(made), await enter(made)];
  await (await sit(friend)).leave();
  await until(() => squad.channel.beat.graceLeft);
  expect(squad.seat.others).toContainEqual({ side: 'enemy', connected: false });
  const back = await sit(friend);
  await sleep(4000);
  expect([squad.view.result, squad.channel.beat.graceLeft]).toEqual([undefined, undefined]);
  await squad.leave();
  await until(() => back.seat.status === 'over');
  expect(back.view.result).toBe('enemy');
  expect((await sit(made)).view.result).toBe('enemy');
});

test("no player can declare the host's feats", async () => {
  const squad = await sit(await makeMatch('depot', server.url));
  const { actor } = squad.view.requests[0];
  for (const action of [{ feat: 'forfeit', side: 'enemy' }, { feat: 'muster' }]) {
    expect(await squad.send({ type: 'declare', actor, action })).toMatchObject({ ok: false });
  }
});

test.each(Object.keys(MAPS))(
  'on %s, the clock alone deploys the squad and ends the match',
  (map) => {
    const battle = game.start('idle', map);
    const wait = () => battle.runRound() === 'waiting' && battle.tick(1000);
    while (battle.stage !== 'player') wait();
    const cells = Object.values(battle.state.units).map(({ at }) => `${at.x} ${at.y}`);
    expect(new Set(cells).size).toBe(cells.length);
    while (battle.phase !== 'over') wait();
    expect(battle.result).toBe('enemy');
  },
);

test('a wrong map, link or request is refused with its cause', async () => {
  await expect(makeMatch('moon', server.url)).rejects.toThrow('There is no map "moon"');
  const [duel] = await meet(server);
  for (const match of [crypto.randomUUID(), 'a b', duel.match]) {
    await expect(enterMatch(match, server.url)).rejects.toThrow('no such match');
  }
  for (const body of ['{', '{"game":"squad","token":"short"}']) {
    expect((await fetch(`${server.url}/matches`, { method: 'POST', body })).status).toBe(400);
  }
});
