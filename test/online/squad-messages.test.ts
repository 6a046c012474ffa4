// What the squad game's page tells a player when something stands in the way of a match.
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { MatchChannel } from '../../examples/online/client/channel.js';
import { cell, dialog, logOf, rested } from '../browser/squad-support.js';
import { button, SERVER_GONE, shows, useBrowser } from './page-support.js';
import { startServer } from './processes.js';

const BAR = '.match-bar';
const openTab = useBrowser();
let server;

beforeAll(async () => void (server = await startServer({ GRACE_SECONDS: '600' })));
afterAll(() => server?.stop());

async function open(url, prepare?) {
  const page = await openTab({ url: 'about:blank' }, { expected: SERVER_GONE, prepare });
  // The server builds the page when it is first asked for.
  await page.goto(url, { timeout: 100_000 });
  return page;
}

async function invite(prepare?) {
  const host = await open(`${server.url}/squad/`, prepare);
  await button(host, 'Play a friend').click();
  const link = await dialog(host, 'Invite a friend').getByLabel('Link').inputValue();
  await shows(await open(link), BAR, 'You lead the enemy');
  await shows(host, BAR, 'Your friend is here');
  await rested(host);
  return { host, link };
}

function blockStorage() {
  const get = () => {
    throw new DOMException('Access is denied.', 'SecurityError');
  };
  for (const name of ['localStorage', 'sessionStorage'])
    Object.defineProperty(window, name, { get });
}

test('with storage blocked it warns, and an order that is given in a stall arrives after it', async () => {
  const { host } = await invite(blockStorage);
  await shows(host, '.notice', 'a reload will lose your side');

  onTestFinished(() => void server.child.kill('SIGCONT'));
  server.child.kill('SIGSTOP');
  await shows(host, BAR, 'The connection has stalled');
  await cell(host, 'B2').click();
  server.child.kill('SIGCONT');
  await shows(host, BAR, 'Your friend is here');
  await expect.poll(() => logOf(host)).toContain('Brannock deploys at B2.');
}, 240_000);

test('a watcher too many is told so, and gets in once another has left', async () => {
  const { link } = await invite();
  const match = new URL(link).searchParams.get('match');
  const audience = [];
  onTestFinished(() => audience.forEach((channel) => channel.close()));
  while (audience.length < 50) {
    audience.push(new MatchChannel([server.url], { match }));
    await expect.poll(() => audience.at(-1).link).toBe('up');
  }

  const late = await open(link);
  await shows(late, 'dialog', 'as many watchers as it can take');
  expect(await late.innerText('body')).not.toMatch(/You are watching|Joining/);
  audience[0].close();
  await button(late, 'Try again').click();
  await shows(late, BAR, 'Both are here');
}, 240_000);
