import { readdirSync } from 'node:fs';
import path from 'node:path';
import { preview } from 'vite';
import { afterAll, beforeAll, inject } from 'vitest';
import { useBrowser } from '../browser.js';

/**
 * Serves the built site from a subfolder as a git host would. Any console error,
 * missing file or request outside that folder fails the test.
 */
export function useSite() {
  const outDir = inject('site');
  let server;
  const root = () => server.resolvedUrls.local[0];

  beforeAll(async () => {
    server = await preview({
      configFile: false,
      appType: 'mpa',
      base: '/some/folder/',
      logLevel: 'error',
      build: { outDir },
      preview: { host: '127.0.0.1', port: 0 },
    });
  });
  afterAll(() => server?.close());
  const browser = useBrowser();

  return {
    root,
    folder: outDir,
    problems: browser.problems,
    files: () =>
      readdirSync(outDir, { recursive: true }).map((name) => name.replaceAll(path.sep, '/')),
    async open(address, options = {}) {
      const { problems } = browser;
      const context = await browser.newContext(options);
      context.on('console', (each) => each.type() === 'error' && problems.push(each.text()));
      context.on('weberror', (each) => problems.push(each.error().message));
      context.on('response', (each) => each.status() >= 400 && problems.push(each.url()));
      context.on('request', (each) => {
        const url = each.url();
        if (url.startsWith('http') && !url.startsWith(root())) problems.push(url);
      });
      const page = await context.newPage();
      await page.goto(root() + address);
      return page;
    },
  };
}

/**
 * Runs in the browser. Lays out each page's body in turn, which is many times quicker than going to
 * it, as all share their styles and scripts. Gives its anchors, its links, what sticks
 * out, the cells that have no heading in view and the types that have no link.
 */
export async function survey(urls) {
  const width = document.documentElement.clientWidth;
  const scrolls = (element) => ['auto', 'scroll'].includes(getComputedStyle(element).overflowX);
  const sticksOut = (element) => {
    if (element.getBoundingClientRect().right > width + 0.5) return [element];
    return scrolls(element) ? [] : [...element.children].flatMap(sticksOut);
  };
  const lacksHeading = (cell) => {
    const heading = cell.closest('table').rows[0].cells[cell.cellIndex];
    if (!cell.checkVisibility() || heading.checkVisibility()) return false;
    return !getComputedStyle(cell, '::before').content.includes(
      heading.textContent.replaceAll('"', '\\"'),
    );
  };
  // `infer K` and `[K in T]` bind a name on the spot.
  const isBound = ({ textContent: name }) =>
    new RegExp(`infer ${name}\\b|\\[${name} in `).test(
      document.body.textContent.replace(/\s+/g, ' '),
    );
  // It would be fetched again at each new address.
  document.querySelector('link[rel=icon]').href = 'data:,';
  const pages = [];
  for (const url of urls) {
    const html = await (await fetch(url)).text();
    history.replaceState(null, '', url);
    document.body.innerHTML = new DOMParser().parseFromString(html, 'text/html').body.innerHTML;
    const all = (selector) => [...document.querySelectorAll(selector)];
    for (const details of all('details')) details.open = true;
    await Promise.all(all('img').map((image) => image.decode()));
    pages.push({
      url,
      width: document.documentElement.scrollWidth,
      outside: all('.col-content')
        .flatMap(sticksOut)
        .map((element) => element.outerHTML.slice(0, 80)),
      headless: all('td')
        .filter(lacksHeading)
        .map((cell) => cell.textContent),
      stacked: all('thead').filter((head) => !head.checkVisibility()).length,
      unlinked: all('span.tsd-signature-type:not(.tsd-kind-type-parameter)')
        .filter((type) => /^\w+$/.test(type.textContent) && !isBound(type))
        .map((type) => type.textContent),
      titles: all('h1').length,
      anchors: all('[id]').map(({ id }) => id),
      links: [...new Set(all('a[href]').map(({ href }) => href))],
    });
  }
  return pages;
}
