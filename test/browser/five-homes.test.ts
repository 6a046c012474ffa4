import path from 'node:path';
import { createServer } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { matchServer } from '../support/match-server.js';
import { useBrowser } from './browser.js';

const root = path.join(import.meta.dirname, '../..');
const browser = useBrowser();
let vite;

beforeAll(async () => {
  vite = await createServer({
    root: path.join(root, 'examples/five-homes'),
    cacheDir: path.join(root, 'node_modules/.vite-five-homes'),
    logLevel: 'error',
    server: { host: '127.0.0.1', port: 0, watch: null },
  });
  await vite.listen();
});
afterAll(() => vite?.close());

async function open(query) {
  const page = await (await browser.newContext()).newPage();
  page.on('pageerror', (error) => browser.problems.push(error.message));
  await page.goto(vite.resolvedUrls.local[0] + query);
  return page;
}

const click = (page, name) => page.getByRole('button', { name }).click();
const reaches = (page, status) => page.locator('#status', { hasText: status }).waitFor();
const logOf = (page) => page.locator('li').allInnerTexts();
const EXCHANGE = [/knight swings/, /troll is down/, /troll swings/, /knight is down/].map((line) =>
  expect.stringMatching(line),
);

test('the page plays to the end, and its film shows the same', async () => {
  const page = await open('?home=page');
  await reaches(page, 'asked');
  while ((await page.innerText('#status')) !== 'over') {
    await click(page, 'knight: strike');
    await reaches(page, /asked|over/);
  }
  const shown = [await page.innerText('h1'), await logOf(page)];
  expect(shown[0]).toMatch(/ 0/);

  await page.getByRole('link', { name: 'Film' }).click();
  await reaches(page, 'waiting');
  expect(await logOf(page)).toEqual([]);
  await click(page, 'Play');
  await reaches(page, 'over');
  expect([await page.innerText('h1'), await logOf(page)]).toEqual(shown);
});

test('hot-seat: the sides take turns at one screen', async () => {
  const page = await open('?home=hot-seat');
  for (const side of ['knight', 'troll']) {
    await click(page, `${side}: strike`);
    await page.locator('li', { hasText: `${side} swings` }).waitFor();
    await click(page, 'Hand over');
  }
  await reaches(page, 'asked');
  expect(await logOf(page)).toEqual(EXCHANGE);
});

test('a worker runs the table and its bot', async () => {
  const page = await open('?home=worker');
  await click(page, 'knight: strike');
  await reaches(page, 'asked');
  expect([page.workers().length, await logOf(page)]).toEqual([1, EXCHANGE]);
});

test('two pages play on after their server is killed', async () => {
  const server = await matchServer();
  const query = `?home=online&port=${server.port}&match=one&side=`;
  const [knight, troll] = [await open(`${query}knight`), await open(`${query}troll`)];
  await click(knight, 'knight: strike');
  await reaches(troll, 'asked');
  await server.kill();
  await reaches(troll, 'connecting');
  await server.start();
  await click(troll, 'troll: strike');
  await reaches(knight, 'asked');
  expect(await logOf(knight)).toEqual(EXCHANGE);
});
