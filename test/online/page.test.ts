import { expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../support/chromium.js';
import { startRedis, startServer } from './processes.js';
import { forTest } from './support.js';

async function twoTabs(server) {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const context = await browser.newContext();
  const problems = [];
  context.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  context.on('weberror', (error) => problems.push(error.error().message));
  const pages = [await context.newPage(), await context.newPage()];
  for (const page of pages) await page.goto(server.url);
  return { pages, problems };
}

const shows = (page, selector, text) =>
  expect.poll(() => page.textContent(selector)).toContain(text);

async function press(page, ...names) {
  for (const name of names) await page.getByRole('button', { name, exact: true }).click();
}

test('two tabs play a duel by clicks, across a reload', async () => {
  const { pages, problems } = await twoTabs(await forTest(startServer({ TICK_MS: '5000' })));
  const [one, two] = pages;
  await press(one, 'Ward', 'Take back: Ward', 'Bolt at 3');
  await shows(one, '#orders', 'Bolt at 3');
  await one.reload();
  await shows(one, '#orders', 'Bolt at 3');
  await press(one, 'Bolt at 3', 'Ready');
  await shows(two, '#status', 'Your rival is ready');
  await press(two, 'Leap to 4', 'Ready');
  await shows(two, '#own', '6 / 10');
  await shows(two, '#log', 'Bolt at 3, 2 damage');

  await press(one, 'Bolt at 4', 'Bolt at 4', 'Ready');
  await press(two, 'Ready');
  await shows(one, '#status', 'You win');
  await shows(two, '#status', 'You lose');
  for (const page of pages) await press(page, 'Find another duel');
  await shows(two, '#round', 'Round 1 ');
  expect(problems).toEqual([]);
});

test('the page moves to another server when its own dies', async () => {
  const shared = { REDIS_URL: (await forTest(startRedis())).url, TICK_MS: '5000' };
  const other = await forTest(startServer(shared));
  const first = await forTest(startServer({ ...shared, OTHER_SERVERS: other.url }));
  const [one, two] = (await twoTabs(first)).pages;
  await press(one, 'Bolt at 3');
  await shows(one, '#orders', 'Bolt at 3');
  await first.stop();
  await shows(one, '#status', 'Rejoining');
  await press(one, 'Ready');
  await press(two, 'Ready');
  await shows(two, '#own', '6 / 10');
});
