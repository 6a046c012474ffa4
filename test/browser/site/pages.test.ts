import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { MAPS, SQUAD } from '../../../examples/squad/maps.js';
import { cellName } from '../../../examples/squad/screen/words.js';
import { survey, useSite } from './support.js';

const site = useSite();
const phone = { viewport: { width: 390, height: 800 } };
const addressOf = (page) => page.url().slice(site.root().length);
const sidebar = (page) => page.getByRole('navigation', { name: 'Contents' });

describe('every page', () => {
  let pages, elsewhere;
  beforeAll(async () => {
    const page = await site.open('index.html', phone);
    await page.waitForSelector('#tsd-nav-container a', { state: 'attached' });
    await page.addScriptTag({ url: 'assets/search-entries.js' });
    elsewhere = await page.evaluate(() => [
      ...[...document.querySelectorAll('#tsd-nav-container a')].map(({ href }) => href),
      ...window.searchEntries.map(({ url }) => new URL(url, location.href).href),
    ]);
    const files = site.files().filter((file) => /^(?!play\/).*\.html$/.test(file));
    pages = await page.evaluate(
      survey,
      files.map((file) => site.root() + file),
    );
    for (const folder of ['guides', 'code', 'classes', 'interfaces', 'types', 'functions']) {
      expect(files.filter((file) => file.startsWith(folder))).not.toEqual([]);
    }
  });

  test('fits a phone', () => {
    const wide = pages.filter(({ width, outside }) => width > 390 || outside.length > 0);
    expect(wide.map(({ url, width, outside }) => ({ url, width, outside }))).toEqual([]);
  });

  test('has its title once', () => {
    expect(pages.filter(({ titles }) => titles !== 1).map(({ url }) => url)).toEqual([]);
  });

  test('has no dead link, and nor have the sidebar and the search', () => {
    const files = new Set(['', ...site.files()].map((file) => site.root() + file));
    const anchors = new Map(pages.map(({ url, anchors }) => [url, anchors]));
    const isDead = (link) => {
      if (new URL(link).origin !== new URL(site.root()).origin) return false;
      const [file, anchor] = link.split('#').map(decodeURIComponent);
      return !files.has(file) || (anchor && !anchors.get(file)?.includes(anchor));
    };
    const dead = [...pages, { url: 'sidebar or search', links: elsewhere }].flatMap(
      ({ url, links }) => links.filter(isDead).map((link) => `${url} -> ${link}`),
    );
    expect(dead).toEqual([]);
  });
});

test("the sidebar has the README's groups, with the API near the top", async () => {
  const manual = readFileSync('README.md', 'utf8').split('## Manual')[1];
  const rows = [...manual.matchAll(/^\| (\w.*?) +\| (.*)/gm)].map(([, title, cell]) => [
    title,
    ...[...cell.matchAll(/\[(.*?)\]\(\S*\.md\)/g)].map(([, label]) => label.replaceAll('`', '')),
  ]);
  const page = await site.open('guides/edits.html');
  const groups = await sidebar(page)
    .locator('section')
    .evaluateAll((all) =>
      all.map((each) => [...each.querySelectorAll('h3, li > a')].map((one) => one.textContent)),
    );
  expect(groups[1][0]).toBe('API');
  expect(groups.filter(([title]) => !['API', 'Play'].includes(title))).toEqual(rows);
  expect(await sidebar(page).locator('.current').getAttribute('href')).toMatch(/edits\.html$/);

  await sidebar(page).getByRole('link', { name: 'API', exact: true }).click();
  await page.locator('.col-content').getByRole('link', { name: 'searchBot', exact: true }).click();
  await expect.poll(() => page.textContent('h1')).toContain('searchBot');
});

test('a phone gets from the front page to Battle, and by the menu to a guide', async () => {
  const page = await site.open('', phone);
  await page.getByRole('link', { name: 'API: Battle' }).click();
  await expect.poll(() => page.textContent('h1')).toBe('Class Battle<G>');
  await page.waitForLoadState();
  await page.getByRole('link', { name: 'Menu', exact: true }).click();
  await sidebar(page).getByRole('link', { name: 'Tutorial' }).click();
  await expect.poll(() => addressOf(page)).toBe('guides/tutorial.html');
});

test('example code opens as a highlighted page', async () => {
  const page = await site.open('code/examples/squad/README.md.html');
  await page.locator('a[href$="examples/squad/rules.ts.html"]').first().click();
  await expect.poll(() => page.textContent('h1')).toBe('examples/squad/rules.ts');
  await page.waitForLoadState();
  const source = readFileSync('examples/squad/rules.ts', 'utf8');
  expect((await page.innerText('pre code')).trim()).toBe(source.trim());
  const colours = await page
    .locator('pre code span')
    .evaluateAll((spans) => new Set(spans.map((span) => getComputedStyle(span).color)).size);
  expect(colours).toBeGreaterThan(3);
  expect(
    site.files().filter((file) => /^media\/.*(?<!\.(png|svg|jpg|gif|webp))$/.test(file)),
  ).toEqual([]);
});

test('a name in a guide leads to the API, where RefusalCode explains each code', async () => {
  const page = await site.open('guides/reference.html');
  const rows = () =>
    page.locator('table', { hasText: 'unknownActor' }).locator('tbody tr').allTextContents();
  const meanings = await rows();
  await page.getByRole('link', { name: 'RefusedError' }).click();
  await page.locator('.col-content').getByRole('link', { name: 'RefusalCode' }).first().click();
  await expect.poll(() => page.textContent('h1')).toContain('RefusalCode');
  await page.waitForLoadState();
  expect(await rows()).toEqual(meanings);
  const codes = (await page.textContent('.tsd-signature')).match(/(?<=")\w+(?=")/g);
  expect(await page.locator('td:first-child').allTextContents()).toEqual(codes);
});

describe('the search', () => {
  async function openSearch(address) {
    const page = await site.open(address);
    await page.getByRole('button', { name: 'Search' }).click();
    const search = async (text) => {
      await page.fill('#tsd-search-input', '');
      await page.waitForSelector('#tsd-search-results a', { state: 'detached' });
      await page.fill('#tsd-search-input', text);
      await page.waitForSelector('#tsd-search-results a');
      return page.locator('#tsd-search-results a').evaluateAll((all) => all.map((a) => a.href));
    };
    return { page, search };
  }

  test('has what a reader is after among its first three results', async () => {
    const { search } = await openSearch('index.html');
    for (const [text, wanted] of Object.entries({
      'delay a turn': 'guides/edits.html',
      'skip a turn': 'guides/edits.html',
      'save and load': 'guides/history.html',
      undo: 'guides/rewind.html',
      'status effects': 'guides/effects.html',
      'fog of war': 'guides/fog.html',
      multiplayer: 'guides/online.html',
      'turn timer': 'guides/deadlines.html',
      'infinite loop': 'guides/rules.html',
      install: 'guides/tutorial.html',
      overBudget: 'RefusalCode.html',
      'How do I end the battle?': 'Context.html#endbattle',
      'ctx.delayTurn()': 'Context.html#delayturn',
      playR: 'Battle.html#playround',
      deadlnes: 'guides/deadlines.html',
    })) {
      expect.soft((await search(text)).slice(0, 3).join('\n'), text).toContain(wanted);
    }
  });

  test('works by keyboard, and closes over a result on the same page', async () => {
    const { page, search } = await openSearch('guides/edits.html');
    await search('joining and leaving');
    await page.keyboard.press('Enter');
    await page.waitForSelector('#tsd-search', { state: 'hidden' });
    expect(addressOf(page)).toBe('guides/edits.html#joining-and-leaving');

    await page.keyboard.press('/');
    const [, second] = await search('undo');
    for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
    await page.waitForURL(second);
  });

  test('says when it finds nothing, and takes any text as text', async () => {
    const { page } = await openSearch('index.html');
    const text = '<qqq>zzzz:^~*</qqq>';
    await page.fill('#tsd-search-input', text);
    await expect
      .poll(() => page.textContent('#tsd-search-status'))
      .toBe(`Nothing was found for "${text}".`);
  });
});

test('the rescue game starts from the front page, and takes a move', async () => {
  const page = await site.open('index.html');
  await page.locator('.ways-in').getByRole('link', { name: 'rescue game' }).click();
  await page.waitForSelector('body[data-mode=planning]');
  expect(await page.locator('#list-actions .chip').count()).toBe(0);
  await page.locator('[data-legal]').first().click();
  await expect.poll(() => page.locator('#list-actions .chip').count()).toBe(1);
});

test('the squad game starts from the sidebar, and its enemy moves from a worker', async () => {
  const page = await site.open('code/examples/squad/README.md.html');
  await page.addInitScript(() => {
    localStorage.setItem('roundkeeper-squad-preferences', '{ "speed": "Instant" }');
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (...message) {
      window.wasWorkerAsked = true;
      postMessage.apply(this, message);
    };
  });
  await sidebar(page).getByRole('link', { name: 'Play the squad game' }).click();
  await page.getByRole('button', { name: 'New game' }).click();
  const zone = MAPS.depot.terrain.flatMap((row, y) =>
    [...row].flatMap((tile, x) => (tile === '+' ? cellName({ x, y }) : [])),
  );
  for (const [index, unit] of Object.keys(SQUAD).entries()) {
    const cell = page.locator(`[data-cell=${zone[index]}]`);
    await page.waitForSelector('.card:not([data-mode=playing])');
    await cell.click();
    await expect.poll(() => cell.getAttribute('aria-label')).toContain(unit);
  }
  await page.getByRole('button', { name: 'Begin' }).click();
  await page.getByRole('button', { name: 'End turn' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'End turn' }).click();
  await expect.poll(() => page.textContent('.round')).toContain('Round 2');
  expect(await page.evaluate(() => window.wasWorkerAsked)).toBe(true);
});

test.each(['squad', 'rescue'])('the %s game links back to the front page', async (game) => {
  const page = await site.open(`play/${game}/index.html`);
  if (game === 'rescue') await page.getByRole('button', { name: 'How to play' }).click();
  await page.getByRole('link', { name: 'Roundkeeper' }).click();
  await expect.poll(() => addressOf(page)).toBe('index.html');
  await page.waitForLoadState();
});
