import { readFile } from 'node:fs/promises';
import { expect, onTestFinished, test } from 'vitest';
import { nameOf } from '../../examples/squad/screen/words.js';
import { cell, dialog, logOf, rested } from '../browser/squad-support.js';
import { button, SERVER_GONE, shows, useBrowser } from './page-support.js';
import { startRedis, startServer } from './processes.js';

const openTab = useBrowser();
const BAR = '.match-bar';

async function forTest(starting) {
  const started = await starting;
  onTestFinished(() => started.stop());
  return started;
}

/** Opens an address with the animations off. */
async function open(url, expected = SERVER_GONE) {
  const page = await openTab({ url: 'about:blank' }, { expected });
  await page.addInitScript(() =>
    localStorage.setItem('roundkeeper-squad-preferences', '{ "speed": "Instant" }'),
  );
  // The server builds the page when it is first asked for.
  await page.goto(url, { timeout: 100_000 });
  return page;
}

async function twoPlayers(server) {
  const host = await open(`${server.url}/squad/`);
  await button(host, 'Play a friend').click();
  const link = await dialog(host, 'Invite a friend').getByLabel('Link').inputValue();
  await shows(host, BAR, 'Waiting for a friend');
  const friend = await open(link);
  await shows(friend, BAR, 'You lead the enemy');
  for (const page of [host, friend]) await shows(page, BAR, 'Your friend is here');
  return { host, friend, link };
}

async function order(page, to, line) {
  await rested(page);
  await cell(page, to).click();
  await expect.poll(() => logOf(page)).toContain(line);
}

async function deploy(host) {
  for (const [at, unit] of ['Brannock', 'Teal', 'Osk', 'Wick'].entries())
    await order(host, `B${at + 2}`, `${unit} deploys at B${at + 2}.`);
  await button(host, 'Begin').click();
}

async function endTurn(page, round) {
  await shows(page, '.round', `Round ${round} of 12Your turn`);
  await button(page, 'End turn').click();
  await button(dialog(page, 'End the turn?'), 'End turn').click();
}

const pickFilm = (page, text) =>
  page
    .locator('input[type=file]')
    .setInputFiles({ name: 'film.json', mimeType: 'application/json', buffer: Buffer.from(text) });

test('two pages play a match through a reload and a killed server, and keep it as a film', async () => {
  const settings = { REDIS_URL: (await forTest(startRedis())).url, GRACE_SECONDS: '600' };
  const first = await forTest(startServer(settings));
  const { host, friend, link } = await twoPlayers(first);
  await shows(host, '[role=timer]', 'Your time 1:');
  await deploy(host);
  await order(host, 'C2', 'Brannock heads for C2.');

  const log = await logOf(host);
  await host.reload();
  await shows(host, BAR, 'You lead the squad');
  await expect.poll(() => logOf(host)).toEqual(log);

  // An order in hand outlasts the clock's ticks.
  await button(host, 'Brace').click();
  const time = await host.textContent('[role=timer]');
  await expect.poll(() => host.textContent('[role=timer]')).not.toBe(time);
  await button(host, 'Confirm').click();
  await endTurn(host, 1);

  const watcher = await open(link);
  await shows(watcher, BAR, 'You are watching');
  await shows(watcher, BAR, 'Both are here');
  await shows(watcher, '.round', 'Enemy turn');
  expect(await button(watcher, 'End turn').isEnabled()).toBe(false);
  expect(await watcher.getByRole('button', { name: /Sniper/ }).count()).toBe(0);
  await watcher.close();

  await friend.getByRole('button', { name: /^Sniper/ }).click();
  await order(friend, 'L2', `${nameOf('sniper-1')} heads for L2.`);
  expect((await logOf(host)).join()).not.toContain('Sniper');

  const before = await logOf(friend);
  await first.stop();
  for (const page of [host, friend]) await shows(page, BAR, 'Reconnecting');
  await forTest(startServer({ ...settings, PORT: new URL(first.url).port }));
  for (const page of [host, friend]) await shows(page, BAR, 'Your friend is here');
  expect(await logOf(friend)).toEqual(before);

  await endTurn(friend, 1);
  for (let round = 2; round <= 12; round++)
    for (const page of [host, friend]) await endTurn(page, round);
  await dialog(friend, 'Victory').waitFor();
  const download = host.waitForEvent('download');
  await button(dialog(host, 'Defeat'), 'Save film').click();
  const film = await readFile(await (await download).path(), 'utf8');
  const whole = await logOf(host);
  await friend.close();

  await host.goto(`${first.url}/squad/`, { timeout: 100_000 });
  for (const [text, cause] of [
    [film.slice(0, 500), /JSON/],
    [film.replace('"format":1', '"format":99'), /99/],
    [film.replace('"lancer"', '"dragon"'), /state\.units\.Brannock\.kind/],
  ]) {
    await pickFilm(host, text);
    await expect.poll(() => host.textContent('[role=alert]')).toMatch(cause);
  }
  await pickFilm(host, film);
  const bar = host.getByRole('slider');
  await bar.fill(await bar.getAttribute('max'));
  await expect.poll(() => logOf(host)).toEqual(whole);
}, 400_000);

test('one who has left loses after the grace period, and a dead link says so', async () => {
  const server = await forTest(startServer({ GRACE_SECONDS: '10' }));
  const { host, friend } = await twoPlayers(server);
  await friend.close();
  await shows(host, BAR, 'Your friend is away, and loses in');
  await shows(host, 'dialog', 'The enemy’s player stayed away');
  await dialog(host, 'Victory').waitFor();

  const lost = await open(`${server.url}/squad/?match=none`, /404/);
  await shows(lost, 'dialog', 'no such match');
  await button(lost, 'Main menu').click();
  await button(lost, 'New game').waitFor();
}, 240_000);
