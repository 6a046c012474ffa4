// Runs the recipes that depend on how the package is installed, with the blocks that their pages show.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import path from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { markdown } from '../docs/snippets.js';
import { launchChromium } from '../support/chromium.js';

/** They are no dependencies of the project, whose own tests use Vitest. */
export const JEST = [
  'jest@30.5.2',
  'jest-environment-jsdom@30.5.2',
  '@babel/preset-env@7.29.20',
  'ts-jest@29.4.15',
  'typescript@5.9.3',
];

const blocksOf = (page, language) =>
  markdown
    .parse(readFileSync(path.join(import.meta.dirname, '../../docs', page), 'utf8'), {})
    .filter(({ type, info }) => type === 'fence' && info === language)
    .map(({ content }) => content);

/** `node` runs Node in the folder `game`, and gives what it printed. */
export function checkJest(game, node) {
  const [withBabel, babelConfig, withTsJest, native] = blocksOf('setups.md', 'json');
  const write = (file, text) => writeFileSync(path.join(game, file), text);
  cpSync(path.join(import.meta.dirname, 'jest'), game, { recursive: true });
  write('babel.config.json', babelConfig);

  function jest(label, config, flags, nodeFlags = []) {
    write('jest.config.json', config);
    const args = ['--runInBand', '--json', '--cacheDirectory=cache', ...flags];
    const { numPassedTests } = JSON.parse(
      node(...nodeFlags, 'node_modules/jest/bin/jest.js', ...args),
    );
    console.log(`ok Jest ${label}: ${numPassedTests} tests`);
  }
  jest('with Babel', withBabel, ['spec.js']);
  jest('with Babel and jsdom', withBabel, ['--env=jsdom', 'spec.js']);
  jest('with ts-jest', withTsJest, []);
  write('package.json', '{ "type": "module" }');
  jest('with native ES modules', native, ['spec.js'], ['--experimental-vm-modules']);
}

/** Serves files as they are. Vite would mend the very imports that are under test. */
async function serve(folder) {
  const server = createServer(({ url }, response) => {
    response.setHeader('content-type', url.endsWith('.html') ? 'text/html' : 'text/javascript');
    readFile(path.join(folder, url)).then(
      (file) => response.end(file),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

export async function checkImportMap(game) {
  const [html] = blocksOf('setups.md', 'html');
  const [line] = blocksOf('setups.md', 'txt');
  const others = Object.keys(manifest.exports).flatMap(
    (subpath) => /^\.\/(\w+)$/.exec(subpath)?.[1] ?? [],
  );
  const lines = others.map((name) => `${line.replaceAll('/ai', `/${name}`)},`).join('');
  writeFileSync(path.join(game, 'index.html'), html);
  writeFileSync(path.join(game, 'all.html'), html.replace('"imports": {', `$&${lines}`));

  const server = await serve(game);
  let browser;
  try {
    const origin = `http://127.0.0.1:${server.address().port}`;
    browser = await launchChromium();
    const page = await browser.newPage();
    const [errors, fetched] = [[], []];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    page.on('request', (request) => fetched.push(request.url()));

    await page.goto(`${origin}/index.html`);
    assert.deepEqual(errors, []);
    assert.match(await page.innerText('output'), /^[1-6] damage$/);
    const { imports } = JSON.parse(await page.textContent('[type=importmap]'));
    for (const file of Object.values(imports))
      assert(fetched.includes(new URL(file, origin).href), `The map does not need ${file}.`);

    await page.goto(`${origin}/all.html`);
    for (const name of others) await page.evaluate(`import('roundkeeper/${name}').then(() => {})`);
    assert.deepEqual(errors, []);
    assert.deepEqual(
      fetched.filter((url) => !url.startsWith(`${origin}/`)),
      [],
    );
    console.log(`ok import map: a round, and then ${others.join(', ')}`);
  } finally {
    await browser?.close();
    server.close();
  }
}
