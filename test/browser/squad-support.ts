import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { Battle } from 'roundkeeper';
import { build, preview } from 'vite';
import { afterAll, beforeAll } from 'vitest';
import { rules } from '../../examples/squad/rules.js';
import { cellName } from '../../examples/squad/screen/words.js';
import { useBrowser } from './browser.js';

export const KEY = 'roundkeeper-squad';
export const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };

/**
 * Builds the game and serves it from a subfolder, as a static site would. Any console error or
 * request outside that folder fails the test.
 */
export function useSquad() {
  let server, site, url;

  beforeAll(async () => {
    const root = fileURLToPath(new URL('../../examples/squad', import.meta.url));
    site = await mkdtemp(path.join(tmpdir(), 'squad-'));
    await build({ root, logLevel: 'error', build: { outDir: path.join(site, 'games/squad') } });
    server = await preview({ root, appType: 'mpa', build: { outDir: site }, preview: { port: 0 } });
    url = `${server.resolvedUrls.local[0]}games/squad/`;
  });
  afterAll(async () => {
    await server?.close();
    await rm(site, { recursive: true, force: true });
  });
  const browser = useBrowser();

  /** `save` is what the slot holds at first. With `beside`, it opens a second tab. */
  const open = async ({
    save,
    speed = 'Instant',
    seed = 'test',
    beside,
    before,
    ...options
  } = {}) => {
    const localStorage = [{ name: `${KEY}-preferences`, value: JSON.stringify({ speed }) }];
    if (save) localStorage.push({ name: KEY, value: save });
    const storageState = { cookies: [], origins: [{ origin: new URL(url).origin, localStorage }] };
    const context = beside?.context() ?? (await browser.newContext({ storageState, ...options }));
    const page = await context.newPage();
    browser.watch(page, url);
    if (before) await page.addInitScript(before);
    await page.goto(`${url}?seed=${seed}`);
    await page.waitForSelector('.card, dialog');
    return page;
  };
  return Object.assign(open, { problems: browser.problems });
}

export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const dialog = (page, name) => page.getByRole('dialog', { name });
export const cell = (page, at) =>
  page.locator(`[data-cell=${at.x === undefined ? at : cellName(at)}]`);
export const logOf = (page) => page.locator('.log li').allTextContents();
export const stored = (page) => page.evaluate((key) => localStorage.getItem(key), KEY);

/** Waits until the squad is asked something, or the battle is over. */
export const rested = (page) => page.waitForSelector('.card:not([data-mode=playing])');

export const saveOf = (battle, map = 'depot') =>
  JSON.stringify({
    setup: { map, strength: 'quick', seed: 'test' },
    recording: JSON.stringify(battle.recording()),
  });

/** The battle that the page has saved. */
export async function battleOf(page) {
  const battle = Battle.replay(rules, JSON.parse(await stored(page)).recording);
  battle.seek(Infinity);
  return battle;
}

export const inputsOf = async (page) =>
  (await battleOf(page)).marks().filter(({ kind }) => kind === 'input');
