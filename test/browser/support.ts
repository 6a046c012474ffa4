import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, preview } from 'vite';
import { afterAll, beforeAll, expect } from 'vitest';
import { useBrowser } from './browser.js';

/**
 * Builds the game into a subfolder of a static site, and gives a way to open it, in a new browser
 * profile or `beside` a page. Any console error or request outside the folder fails the test.
 */
export function useGame() {
  let site, server;

  beforeAll(async () => {
    const root = fileURLToPath(new URL('../../examples/browser', import.meta.url));
    site = mkdtempSync(join(tmpdir(), 'rescue-site-'));
    await build({ root, logLevel: 'error', build: { outDir: join(site, 'play/rescue') } });
    server = await preview({
      configFile: false,
      appType: 'mpa',
      build: { outDir: site },
      preview: { port: 0, host: '127.0.0.1' },
    });
  });
  afterAll(async () => {
    await server?.close();
    rmSync(site, { recursive: true });
  });
  const browser = useBrowser();

  return async ({ before, stored, beside, seed = 'test', ...options } = {}) => {
    const url = `${server.resolvedUrls.local[0]}play/rescue/`;
    const localStorage = Object.entries(stored ?? {}).map(([name, value]) => ({ name, value }));
    const storageState = stored && {
      cookies: [],
      origins: [{ origin: new URL(url).origin, localStorage }],
    };
    // The flames' endless flicker would keep a core busy.
    const settings = { reducedMotion: 'reduce', storageState, ...options };
    const page = await (beside?.context() ?? (await browser.newContext(settings))).newPage();
    browser.watch(page, url);
    if (before) await page.addInitScript(before);
    await page.goto(`${url}?seed=${seed}`);
    await mode(page, 'planning');
    return page;
  };
}

export const mode = (page, name) => page.waitForSelector(`body[data-mode=${name}]`);

export const texts = (page, selector) => page.locator(selector).allTextContents();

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
