import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import manifest from '../../../package.json' with { type: 'json' };
import { useSite } from './support.js';

const site = useSite();

test('the front page gives the version, and a download of the built package', async () => {
  const page = await site.open('index.html');
  const downloading = page.waitForEvent('download');
  await page.getByRole('link', { name: `Download version ${manifest.version}` }).click();
  const download = await downloading;
  expect(download.suggestedFilename()).toBe(`roundkeeper-${manifest.version}.tgz`);

  const file = await download.path();
  const tar = (...words) => execFileSync('tar', words, { encoding: 'utf8' });
  expect(JSON.parse(tar('-xzOf', file, 'package/package.json'))).toEqual(manifest);
  const entries = Object.values(manifest.exports).flatMap((entry) =>
    entry.default ? [entry.default, entry.types] : [],
  );
  expect(tar('-tzf', file).split('\n')).toEqual(
    expect.arrayContaining(entries.map((entry) => entry.replace('.', 'package'))),
  );
});
