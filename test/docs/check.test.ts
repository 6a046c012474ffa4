import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

// The checker must report the lines that end in "!" and no others.
const files = {
  'page.md': `# A page
[Good](#a-page), [good](source.ts)
[Bad](#no-heading) !
[Bad](missing.md) !
~~~ts
const hp = [3];
console.log(hp[0]);
~~~
~~~text
3
~~~
<!-- continues -->
~~~ts
console.log(hp.length);
~~~
~~~text
1
~~~
<!-- continues -->
~~~ts
hp[0].toFixed(); // !
~~~
~~~js
console.log('hit');
~~~
~~~text !
miss
~~~
~~~ts !
throw new Error('Broken');
~~~
<!-- from: test/docs/check.ts -->
~~~ts
checkLinks(file, text, report);
~~~
<!-- from: test/docs/check.ts -->
~~~ts !
checkLinks();
~~~
`,
  'source.ts': `
/**
 * @example
 * ~~~ts
 * console.log(1);
 * ~~~
 * @example
 * ~~~ts
 * missing(); // !
 * ~~~
 * @example unfenced() !
 */
`,
};

test('the snippet checker names the file and line of each fault', () => {
  const folder = mkdtempSync(path.join(tmpdir(), 'roundkeeper-docs-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const faults = Object.entries(files).flatMap(([name, text]) => {
    writeFileSync(path.join(folder, name), text);
    return text.split('\n').flatMap((line, at) => (line.endsWith('!') ? `${name}:${at + 1}` : []));
  });

  const args = ['--import', 'tsx', 'test/docs/check.ts', folder];
  const { status, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });

  expect(stderr.match(/\w+\.(md|ts):\d+(?=: )/g).sort()).toEqual(faults.sort());
  expect(status).toBe(1);
});
