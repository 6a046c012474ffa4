import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { readBlocks } from '../../../website/run/blocks.js';
import { markdown, readExamples } from '../../docs/snippets.js';
import { useSite } from './support.js';

const site = useSite();
const read = (file) => readFileSync(file, 'utf8');
const pagesWith = (text) =>
  site
    .files()
    .filter((file) => file.endsWith('.html') && read(path.join(site.folder, file)).includes(text));

const guides = [
  'README.md',
  ...readdirSync('docs').map((name) => `docs/${name}`),
  ...readdirSync('examples').map((name) => `examples/${name}/README.md`),
].filter((file) => file.endsWith('.md') && existsSync(file));
const blocks = guides.flatMap((file) => readBlocks(markdown.parse(read(file), {})));

const button = (snippet, name) => snippet.getByRole('button', { name, exact: true });
const status = (snippet) => snippet.getByRole('status');
const output = async (snippet) =>
  (await snippet.locator('.snippet-output').allTextContents()).join('');
const codeOf = (snippet) => snippet.getAttribute('data-code');
const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());
const permissions = ['clipboard-read', 'clipboard-write'];

async function ended(snippet) {
  await button(snippet, 'Run').waitFor();
  return { status: await status(snippet).textContent(), output: await output(snippet) };
}

async function run(snippet) {
  await button(snippet, 'Run').click();
  return ended(snippet);
}

async function write(snippet, code) {
  if (await button(snippet, 'Edit').count()) await button(snippet, 'Edit').click();
  await snippet.getByRole('textbox', { name: 'Code' }).press('ControlOrMeta+a');
  await snippet.page().keyboard.insertText(code);
}

/** The front page's first snippet, with this code in its editor. */
async function snippetWith(code, options?) {
  const snippet = (await site.open('index.html', options)).locator('.snippet').first();
  if (code) await write(snippet, code);
  return snippet;
}

/** A block that continues one other, and that other. */
async function twoParts() {
  for (const address of pagesWith('data-previous')) {
    const page = await site.open(address, { permissions });
    const second = page.locator('.snippet[data-previous]:has([data-action=edit])').first();
    if (!(await second.count())) continue;
    const ids = [await second.getAttribute('data-previous'), await second.getAttribute('id')];
    return ids.map((id) => page.locator(`#${id}`));
  }
}

test('every program of the site runs, and prints what its page says', async () => {
  const page = await site.open('index.html');
  const [shown, faults] = [new Set(), []];
  let compared = 0;
  for (const address of pagesWith('class="snippet"')) {
    await page.goto(site.root() + address);
    for (const snippet of await page.locator('.snippet').all()) {
      const code = await codeOf(snippet);
      const place = `${address}#${await snippet.getAttribute('id')}`;
      shown.add(code.trim());
      if (!(await button(snippet, 'Run').count())) {
        const isOwn = !(await snippet.evaluate(({ dataset }) => dataset.previous ?? dataset.files));
        const outside = /'(node:|ws'|happy-dom|\.\/)|\b(document|localStorage|process|WebSocket)\b/;
        if (isOwn && !outside.test(code)) faults.push({ place, status: 'It has no Run.' });
        continue;
      }
      const expected = blocks.find((each) => each.code === code)?.output?.text;
      const result = await run(snippet);
      if (expected !== undefined) compared++;
      if (!result.status.startsWith('Finished') || result.output !== (expected ?? result.output))
        faults.push({ place, ...result, expected });
    }
  }
  expect(faults).toEqual([]);
  expect(compared).toBeGreaterThan(50);

  const examples = readdirSync('src', { recursive: true })
    .filter((name) => name.endsWith('.ts'))
    .flatMap((name) => readExamples(name, read(`src/${name}`), expect.fail));
  const programs = [...blocks.filter(({ from }) => !from), ...examples];
  expect(programs.map(({ code }) => code.trim()).filter((code) => !shown.has(code))).toEqual([]);
}, 900_000);

test('the runner and the editor each load on first use', async () => {
  const page = await site.open('index.html');
  const asked = [];
  page.context().on('request', (each) => asked.push(each.url().split('assets/run/')[1]));
  await page.reload({ waitUntil: 'networkidle' });
  expect(asked.filter(Boolean).sort()).toEqual([
    expect.stringMatching(/^page\.js/),
    expect.stringMatching(/^run\.css/),
  ]);
  const snippet = page.locator('.snippet').first();
  await run(snippet);
  expect(asked).toContain('worker.js');
  expect(asked).not.toContain('editor.js');
  await write(snippet, '1');
  expect(asked).toContain('editor.js');
});

describe('editing', () => {
  test('Ctrl+Enter runs the new code, and Reset brings back the old', async () => {
    const snippet = await snippetWith('');
    const printed = snippet.page().locator('code.text').first();
    const first = await run(snippet);
    expect(await printed.isVisible()).toBe(false);
    await write(snippet, 'const hp: number = 3;\nconsole.log({ hp }, new Map([[1, [2n]]]));');
    await snippet.page().keyboard.press('Control+Enter');
    expect((await ended(snippet)).output).toBe('{ hp: 3 } Map(1) { 1 => [ 2n ] }\n');
    await button(snippet, 'Reset').click();
    expect([await output(snippet), await printed.isVisible()]).toEqual(['', true]);
    expect(await run(snippet)).toEqual(first);
  });

  test('a slash is typed, not taken by the search, and Tab leaves the editor', async () => {
    const snippet = await snippetWith('console.log(6');
    const { keyboard } = snippet.page();
    await keyboard.type('/2)');
    await keyboard.press('Tab');
    await keyboard.press('Enter');
    expect((await ended(snippet)).output).toBe('3\n');
  });

  test("all of the library's entry points can be imported", async () => {
    const entries = Object.keys(JSON.parse(read('package.json')).exports)
      .filter((entry) => !entry.endsWith('.json'))
      .map((entry) => path.posix.join('roundkeeper', entry));
    const lines = entries.map((name) => `console.log(Object.keys(await import('${name}')) + '');`);
    const { output } = await run(await snippetWith(lines.join('\n')));
    const exports = await Promise.all(entries.map((name) => import(name)));
    expect(output).toBe(exports.map((each) => `${Object.keys(each).sort()}\n`).join(''));
  });

  test('an error that is printed has its message and its fields', async () => {
    const snippet = await snippetWith(
      "console.log(Object.assign(new RangeError('far'), { by: 2 }));",
    );
    expect((await run(snippet)).output).toBe('[RangeError: far] { by: 2 }\n');
  });

  test('markup stays text', async () => {
    const markup = '<img src="none.png"><b>bold</b>';
    const snippet = await snippetWith(`console.log('${markup}');\nthrow new Error('${markup}');`);
    expect((await run(snippet)).output).toContain(`${markup}\nError: ${markup}\n`);
    expect(await snippet.locator('img, b').count()).toBe(0);
  });
});

describe('the end of a run', () => {
  test('waits for timers and for top-level await', async () => {
    const snippet = await snippetWith(`let left = 2;
      const timer = setInterval(() => (console.log(left), --left || clearInterval(timer)), 150);
      clearTimeout(setTimeout(() => console.log('never'), 60_000));
      console.log(await new Promise((resolve) => setTimeout(resolve, 0, 'awaited')));`);
    expect(await run(snippet)).toEqual({ status: 'Finished.', output: 'awaited\n2\n1\n' });
  });

  test.each([
    ['a loop', 'while (true);'],
    ['a timer', 'setInterval(() => {}, 10);'],
  ])('Stop ends %s', async (_, endless) => {
    const snippet = await snippetWith(`console.log('begun');\n${endless}`);
    await button(snippet, 'Run').click();
    await expect.poll(() => output(snippet)).toBe('begun\n');
    expect(await status(snippet).textContent()).toBe('Running…');
    await button(snippet, 'Stop').click();
    expect(await ended(snippet)).toEqual({ status: 'Stopped.', output: 'begun\n' });
    await expect.poll(() => snippet.page().workers()).toEqual([]);
  });

  test.each([
    ['lines', 'i', 5000],
    ['long lines', "'x'.repeat(1e6)", 101_000],
  ])('printing %s without end is cut short, and can be stopped', async (_, value, most) => {
    const snippet = await snippetWith(`for (let i = 0; ; i++) console.log(${value});`);
    await button(snippet, 'Run').click();
    await snippet.getByText('The program printed more').waitFor();
    await button(snippet, 'Stop').click();
    expect((await ended(snippet)).output.length).toBeLessThan(most);
  });
});

test('an error names its cause and its line', async () => {
  const snippet = await snippetWith('');
  const types = 'interface Unit {\n  hp: number;\n}\n';
  const cases = [
    ['(null as any).hp;', /^TypeError: .*\n {2}at line 4: \(null as any\)\.hp;$/],
    ['const = 1;', /^SyntaxError: .*\n {2}at line 4:/],
    ['let a;\nlet a;', /^SyntaxError: .*'a'.*\n {2}at line 5:/],
    ["setTimeout(() => {\n  throw new Error('late');\n});", /^Error: late\n {2}at line 5:/],
    ["Promise.reject(new Error('lost'));", /^Error: lost\n {2}at line 4:/],
    ["throw 'text';", /^Uncaught 'text'$/],
    ['await new Promise(() => {});', /nothing is left to settle/],
    [
      "import pad from 'left-pad';\npad();",
      /^'left-pad' cannot be imported.*zod.*\n {2}at line 4:/,
    ],
    ["import { Fight } from 'roundkeeper';\nFight;", /no export named 'Fight'.\n {2}at line 4:/],
    ["import { defineRules } from 'roundkeeper';\ndefineRules(7);", /\n {2}at line 5: defineRules/],
  ];
  for (const [code, message] of cases) {
    await write(snippet, types + code);
    expect(await run(snippet)).toEqual({
      status: 'Failed.',
      output: expect.stringMatching(message),
    });
  }
});

describe('a block that continues another', () => {
  test('runs with the edits to both, shows its own output, and copies the whole', async () => {
    const [first, second] = await twoParts();
    await button(second, 'Copy').click();
    expect(await clipboard(first.page())).toBe(`${await codeOf(first)}\n${await codeOf(second)}`);

    await write(first, "const hp = 4;\nconsole.log('first') // no semicolon");
    await write(second, 'console.log(hp);');
    expect((await run(second)).output).toBe('4\n');
    await button(second, 'Copy').click();
    expect(await clipboard(first.page())).toBe(
      "const hp = 4;\nconsole.log('first') // no semicolon\n\nconsole.log(hp);\n",
    );
  });

  test('says in which block an error is', async () => {
    const [first, second] = await twoParts();
    await write(first, "function hit() {\n  throw new Error('miss');\n}");
    await write(second, '\n\nmissing;');
    expect((await run(second)).output).toMatch(/at line 3: missing;$/);
    await write(second, 'hit();');
    expect((await run(second)).output).toMatch(/at line 2 of an earlier block: throw/);
    const link = second.getByRole('link', { name: 'line 2' });
    expect(await link.getAttribute('href')).toBe(`#${await first.getAttribute('id')}`);
  });
});

test("a script of the tutorial runs with the reader's edits to the file that it imports", async () => {
  const page = await site.open('guides/tutorial.html');
  const script = page.locator('.snippet[data-files]:has([data-action=run])').first();
  const rules = page.locator('.snippet[data-name="rules.ts"]').first();
  await write(rules, `throw new Error('edited');\n${await codeOf(rules)}`);
  expect((await run(script)).output).toMatch(/^Error: edited\n {2}at line 1 of rules\.ts/);

  const screen = page.locator('.snippet', { hasText: 'document.' }).first();
  expect(await screen.getByRole('button').allTextContents()).toEqual(['Copy']);
});

test('an excerpt has no Run, and links to its whole file', async () => {
  const page = await site.open(pagesWith('excerpt-of-file')[0]);
  const excerpt = page.locator('.excerpt-of-file').first();
  expect(await excerpt.getByRole('button').allTextContents()).toEqual(['Copy']);
  const file = await excerpt.getByRole('link').textContent();
  expect(blocks.map(({ from }) => from)).toContain(file);
  await excerpt.getByRole('link').click();
  await page.getByRole('heading', { level: 1, name: file }).waitFor();
  expect(await page.locator('.snippet').count()).toBe(0);
});

describe('Inspect', () => {
  const game = (rule = '') => `import { Battle, defineRules } from 'roundkeeper';
    import { rig } from 'roundkeeper/testing';
    const rules = defineRules({ feats: { hit: { run(ctx) { ${rule} ctx.state.hits++; } } } });
    const battle = new Battle(rules, { state: { hits: 0 }, actors: ['ogre'] });
    battle.declare('ogre', { feat: 'hit' });\n`;
  const inspector = (snippet) => snippet.frameLocator('iframe').getByRole('region').first();
  const play = (snippet) => inspector(snippet).getByRole('button', { name: /^Run/ }).click();
  const text = (snippet) => inspector(snippet).textContent();

  async function inspect(code, options?) {
    const snippet = await snippetWith(code, options);
    await run(snippet);
    await button(snippet, 'Inspect').click();
    return snippet;
  }

  test('opens on the battle with controls that work, fits a phone, and closes on Esc', async () => {
    const snippet = await inspect(game(), { viewport: { width: 390, height: 800 } });
    const page = snippet.page();
    await inspector(snippet).locator(':focus').waitFor();
    await inspector(snippet).getByRole('tab', { name: 'State' }).click();
    expect(await text(snippet)).toMatch(/hits\W*0/);
    await play(snippet);
    await expect.poll(() => text(snippet)).toMatch(/hits\W*1/);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

    await page.keyboard.press('Escape');
    expect(await snippet.locator('iframe').count()).toBe(0);
    expect(await page.evaluate(() => document.activeElement.textContent)).toBe('Inspect');
  });

  test('offers each battle that the program made, and none that the library did', async () => {
    const snippet = await inspect(`${game()}const loaded = Battle.load(rules, battle.save());
      const bench = rig(rules, { state: { hits: 0 }, actors: ['imp'] });
      (await import('roundkeeper/ai')).preview(battle, { type: 'commit', actor: 'ogre' });`);
    const picker = snippet.getByRole('combobox', { name: 'Battle' });
    const offered = await picker.getByRole('option').allTextContents();
    expect(offered).toEqual(['battle, line 4', 'loaded, line 6', 'bench, line 7']);
    expect(await text(snippet)).toContain('ogre');
    await picker.selectOption('bench, line 7');
    await expect.poll(() => text(snippet)).toContain('imp');
  });

  test('shows what the program played, also for battles that a loop made', async () => {
    const snippet = await inspect(`${game()}for (const id of ['elf', 'imp'])
      new Battle(rules, { state: {}, actors: [id] })
      battle.runRound();`);
    await inspector(snippet).getByRole('tab', { name: 'Log' }).click();
    await expect.poll(() => text(snippet)).toContain('actionStart');
    await snippet.getByRole('combobox', { name: 'Battle' }).selectOption('Battle, line 7 (2)');
    await expect.poll(() => text(snippet)).toContain('imp');
  });

  test('is not offered without a battle, or by a run that was stopped', async () => {
    const snippet = await snippetWith('console.log(1);');
    await run(snippet);
    expect(await button(snippet, 'Inspect').count()).toBe(0);
    await write(snippet, `${game()}console.log('made');\nwhile (true);`);
    await button(snippet, 'Run').click();
    await expect.poll(() => output(snippet)).toBe('made\n');
    await button(snippet, 'Stop').click();
    expect(await button(snippet, 'Inspect').count()).toBe(0);
  });

  test('breaks out of an endless rule that only its controls reach', async () => {
    const snippet = await inspect(game('for (;;) while (true);'));
    await play(snippet);
    await expect.poll(() => text(snippet)).toContain('A loop held the page');
  });
});

test('a page that is opened from the disk says how to run its code, and still copies', async () => {
  const page = await site.open('index.html', { permissions });
  await page.goto(pathToFileURL(path.join(site.folder, 'index.html')).href);
  const snippet = page.locator('.snippet').first();
  expect((await run(snippet)).status).toContain('npm run docs:serve');
  await button(snippet, 'Copy').click();
  await expect.poll(() => status(snippet).textContent()).toBe('Copied.');
  // TypeDoc asks for its icons in a way that a disk refuses, and then gets them from a script.
  expect(site.problems.splice(0).filter((each) => !each.includes('icons.svg'))).toEqual([]);
});
