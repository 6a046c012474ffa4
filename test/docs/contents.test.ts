import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { faultsOf, readContents } from '../../website/contents.js';
import { faultOfLink } from '../../website/tarball.js';

const readme = `# Game

| not | [this](docs/b.md) |
| --- | --- |
| nor | [this](docs/b.md) |

## Manual

| | pages |
| --- | --- |
| Start | [The \`a\` page](docs/a.md) · [Gone](./docs/gone.md) |
| Look up | [Again](docs/a.md) |
`;

test("the site's groups are the rows of the README's table, with either line ending", () => {
  for (const text of [readme, readme.replaceAll('\n', '\r\n')]) {
    expect(readContents(text)).toEqual([
      {
        title: 'Start',
        pages: [
          { label: 'The a page', file: 'docs/a.md' },
          { label: 'Gone', file: 'docs/gone.md' },
        ],
      },
      { title: 'Look up', pages: [{ label: 'Again', file: 'docs/a.md' }] },
    ]);
  }
});

test('a page that the table lacks, repeats or makes up is named', () => {
  const root = mkdtempSync(path.join(tmpdir(), 'roundkeeper-contents-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  mkdirSync(path.join(root, 'docs'));
  for (const name of ['a.md', 'b.md']) writeFileSync(path.join(root, 'docs', name), '');
  for (const name of ['duel', 'bare'])
    mkdirSync(path.join(root, 'examples', name), { recursive: true });
  writeFileSync(path.join(root, 'examples/duel/README.md'), '');
  expect(faultsOf(readContents(readme), root)).toEqual([
    expect.stringMatching(/^docs\/b.md is missing/),
    expect.stringMatching(/^examples\/duel\/README.md is missing/),
    expect.stringMatching(/^docs\/a.md .* twice/),
    expect.stringMatching(/^docs\/gone.md .* no such file/),
  ]);
  expect(faultsOf(readContents('# Game'), root)).toEqual([expect.stringMatching(/no table/)]);
});

test("a link to the tarball must have the package's version, and lead to the root", () => {
  const name = `roundkeeper-${manifest.version}.tgz`;
  expect(faultOfLink('README.md', `./${name}`)).toBeUndefined();
  expect(faultOfLink('examples/squad/README.md', `../../${name}`)).toBeUndefined();
  for (const link of [name, '../roundkeeper-0.1.0.tgz']) {
    expect(faultOfLink('docs/tutorial.md', link)).toContain(`packed as ../${name}`);
  }
});
