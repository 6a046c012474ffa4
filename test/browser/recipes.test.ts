import path from 'node:path';
import { createServer } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../support/chromium.js';

const root = path.join(import.meta.dirname, '../..');
let browser;

beforeAll(async () => void (browser = await launchChromium()), 120_000);
afterAll(() => browser?.close(), 120_000);

async function open(example) {
  const server = await createServer({
    root: path.join(root, 'examples', example),
    cacheDir: path.join(root, `node_modules/.vite-${example}`),
    logLevel: 'error',
    server: { host: '127.0.0.1', port: 0, watch: null },
  });
  await server.listen();
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (line) => /error|warning/.test(line.type()) && errors.push(line.text()));
  onTestFinished(async () => {
    await page.close();
    await server.close();
    expect(errors).toEqual([]);
  });
  await page.goto(server.resolvedUrls.local[0]);
  return { page, click: (name) => page.getByRole('button', { name }).click() };
}

test('React: each CSS animation plays to its end', async () => {
  const { page, click } = await open('react');
  await page.evaluate(`{
    window.ended = [];
    addEventListener('animationend', (e) => ended.push(e.animationName + ' ' + e.target.innerText), true);
  }`);
  await click('Strike');
  await page.locator('button:enabled').waitFor();
  expect(await page.evaluate('ended')).toEqual(['swing HP 10', 'hit HP 7']);
});

test('Vue: the page follows the battle through an undo', async () => {
  const { page, click } = await open('vue');
  for (const name of ['Walk', 'Walk', 'Undo', 'Walk', 'Walk']) await click(name);
  await expect.poll(() => page.innerText('p')).toBe('The scout is at 3');
});

test('units as class instances: the sprites follow undo and load, and not a preview', async () => {
  const { page, click } = await open('phaser-units');
  await page.getByText('The wolf has 10').waitFor();
  await page.evaluate(`import('/main.ts').then((main) => void (window.main = main))`);
  const alpha = () => page.evaluate(`main.game.scene.scenes[0].children.getByName('wolf').alpha`);

  for (const [button, text, expected] of [
    ['Strike', 'has 7', 0.7],
    ['Preview', 'would have 4', 0.7],
    ['Save', 'is saved', 0.7],
    ['Strike', 'has 4', 0.4],
    ['Undo', 'has 7', 0.7],
    ['Strike', 'has 4', 0.4],
    ['Load', 'has 7', 0.7],
    ['Strike', 'has 4', 0.4],
  ]) {
    await click(button);
    await page.locator('#strike:enabled').waitFor();
    await page.locator('output', { hasText: text }).waitFor();
    expect(await alpha()).toBe(expected);
  }
});
