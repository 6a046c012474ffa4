import { fileURLToPath } from 'node:url';
import { createServer } from 'vite';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { launchChromium } from '../support/chromium.js';

/** Serves the game, and gives a way to open it. Any console error or outside request fails the test. */
export function useGame() {
  let server, browser;
  const problems = [];

  beforeAll(async () => {
    const root = fileURLToPath(new URL('../../examples/browser', import.meta.url));
    server = await createServer({
      root,
      logLevel: 'error',
      server: { port: 0, hmr: false, watch: null },
    });
    await server.listen();
    browser = await launchChromium();
  });
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    expect(problems.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    await browser?.close();
    await server?.close();
  });

  return async ({ before, ...options } = {}) => {
    const [url] = server.resolvedUrls.local;
    const page = await (await browser.newContext(options)).newPage();
    page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
    page.on('pageerror', (error) => problems.push(error.message));
    page.on('request', (request) => request.url().startsWith(url) || problems.push(request.url()));
    if (before) await page.addInitScript(before);
    await page.goto(`${url}?seed=test`);
    await mode(page, 'planning');
    return page;
  };
}

export const mode = (page, name) => page.waitForSelector(`body[data-mode=${name}]`);

export const cell = (page, row, column) =>
  page.locator(`.cell[data-row="${row}"][data-column="${column}"]`);

export const upload = (page, text) =>
  page.setInputFiles('#file', {
    name: 'mine.json',
    mimeType: 'application/json',
    buffer: Buffer.from(text),
  });

export async function loadLevel(page, level) {
  await upload(page, JSON.stringify(level));
  await expect.poll(() => page.textContent('#level-name')).toBe(level.name);
}
