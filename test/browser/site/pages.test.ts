import { readdirSync, readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { MAPS, SQUAD } from '../../../examples/squad/maps.js';
import { cellName } from '../../../examples/squad/screen/words.js';
import { moved } from '../../../website/old-addresses.js';
import { survey, useSite } from './support.js';

const site = useSite();
const phone = { viewport: { width: 390, height: 800 } };
const addressOf = (page) => page.url().slice(site.root().length);
const sidebar = (page) => page.getByRole('navigation', { name: 'Contents' });

describe('every page', () => {
  let pages, searched;
  beforeAll(async () => {
    const page = await site.open('index.html', phone);
    await page.addScriptTag({ url: 'assets/search-entries.js' });
    searched = await page.evaluate(() =>
      window.searchEntries.map(({ url }) => new URL(url, location.href).href),
    );
    const files = site.files().filter((file) => /^(?!play\/).*\.html$/.test(file));
    pages = await page.evaluate(
      survey,
      files.map((file) => site.root() + file),
    );
    for (const folder of [
      'guides',
      'examples',
      'code',
      'classes',
      'interfaces',
      'types',
      'functions',
    ]) {
      expect(files.filter((file) => file.startsWith(folder))).not.toEqual([]);
    }
  });

  test('fits a phone', () => {
    const wide = pages.filter(({ width, outside }) => width > 390 || outside.length > 0);
    expect(wide.map(({ url, width, outside }) => ({ url, width, outside }))).toEqual([]);
  });

  test('shows on a phone which heading each cell of a table is under', () => {
    expect(pages.filter(({ stacked }) => stacked > 0)).not.toEqual([]);
    expect(pages.flatMap(({ url, headless }) => headless.map((cell) => `${url}: ${cell}`))).toEqual(
      [],
    );
  });

  test("links each of the library's types that a signature names", () => {
    const ours = readdirSync('src', { recursive: true })
      .filter((file) => file.endsWith('.ts'))
      .flatMap(
        (file) =>
          readFileSync(`src/${file}`, 'utf8').match(
            /(?<=^(export )?(abstract )?(type|interface|class) )\w+/gm,
          ) ?? [],
      );
    expect(ours).toContain('ActorOf');
    expect(pages.flatMap(({ unlinked }) => unlinked)).toContain('Promise');
    const named = pages.flatMap(({ url, unlinked }) =>
      unlinked.filter((name) => ours.includes(name)).map((name) => `${url}: ${name}`),
    );
    expect(named).toEqual([]);
  });

  test('of an example is there once, and in the search once', () => {
    const examples = readdirSync('examples').filter((name) =>
      readdirSync(`examples/${name}`).includes('README.md'),
    );
    const wanted = examples.map((name) => `${site.root()}examples/${name}.html`).sort();
    const isExample = (url) => url.startsWith(`${site.root()}examples/`) && !url.includes('#');
    expect(
      pages
        .map(({ url }) => url)
        .filter(isExample)
        .sort(),
    ).toEqual(wanted);
    expect(searched.filter(isExample).sort()).toEqual(wanted);
    expect(site.files().filter((file) => file.includes('README') && !moved[file])).toEqual([]);
  });

  test('has its title once', () => {
    expect(pages.filter(({ titles }) => titles !== 1).map(({ url }) => url)).toEqual([]);
  });

  test('has no dead link, and nor has the search', () => {
    const files = new Set(['', ...site.files()].map((file) => site.root() + file));
    const anchors = new Map(pages.map(({ url, anchors }) => [url, anchors]));
    const isDead = (link) => {
      if (new URL(link).origin !== new URL(site.root()).origin) return false;
      const [file, anchor] = link.split('#').map(decodeURIComponent);
      return !files.has(file) || (anchor && !anchors.get(file)?.includes(anchor));
    };
    const dead = [...pages, { url: 'the search', links: searched }].flatMap(({ url, links }) =>
      links.filter(isDead).map((link) => `${url} -> ${link}`),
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

test('a visit to the API moves no guide in the sidebar, then or later', async () => {
  const page = await site.open('guides/tutorial.html');
  const place = async () => {
    await page.waitForLoadState();
    return sidebar(page).getByRole('link', { name: 'Rules', exact: true }).boundingBox();
  };
  const before = await place();
  expect(before.y + before.height).toBeLessThan(page.viewportSize().height);
  for (const address of ['interfaces/roundkeeper.Context.html', 'guides/tutorial.html']) {
    await page.goto(site.root() + address);
    expect(await place()).toEqual(before);
  }
});

test('a helper type has a page that says that it cannot be imported', async () => {
  const page = await site.open('interfaces/roundkeeper.Context.html');
  const content = page.locator('.col-content');
  expect(await content.textContent()).not.toContain('cannot import');
  await content.getByRole('link', { name: 'ActorOf' }).first().click();
  await expect.poll(() => page.textContent('h1')).toContain('ActorOf');
  expect(await content.textContent()).toContain('You cannot import this helper type.');
});

test("an earlier release's addresses lead on, and keep the section", async () => {
  const page = await site.open('index.html');
  const section = ['guides/jest.html#with-babel', 'guides/setups.html#with-babel'];
  for (const [old, present] of [...Object.entries(moved), section]) {
    await page.goto(site.root() + old, { waitUntil: 'commit' });
    await page.waitForURL(site.root() + present);
  }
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
  const page = await site.open('examples/squad.html');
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

test('the rescue game starts from the front page, and takes a move', async () => {
  const page = await site.open('index.html');
  await page.locator('.ways-in').getByRole('link', { name: 'rescue game' }).click();
  await page.waitForSelector('body[data-mode=planning]');
  expect(await page.locator('#list-actions .chip').count()).toBe(0);
  await page.locator('[data-legal]').first().click();
  await expect.poll(() => page.locator('#list-actions .chip').count()).toBe(1);
});

test('the squad game starts from the sidebar, and its enemy moves from a worker', async () => {
  const page = await site.open('examples/squad.html');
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
