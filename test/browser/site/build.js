import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';

/** Builds the site once for all the tests in this folder, unless SITE names one that is built. */
export default async function setup({ provide }) {
  const { SITE } = process.env;
  if (SITE) {
    if (!existsSync(path.join(SITE, 'index.html'))) {
      throw new Error(`SITE is "${SITE}", which holds no site. Build one with \`npm run docs\`.`);
    }
    provide('site', path.resolve(SITE));
    return;
  }

  const folder = mkdtempSync(path.join(tmpdir(), 'roundkeeper-site-'));
  const remove = () => rmSync(folder, { recursive: true, force: true });
  // Vitest's NODE_ENV would make Vite build the games for development.
  const env = { ...process.env, NODE_ENV: 'production' };
  try {
    await promisify(execFile)('npm', ['run', 'docs', '--', '--out', folder], { env });
  } catch (error) {
    remove();
    throw new Error(`The site could not be built.\n${error.stdout}`, { cause: error });
  }
  provide('site', folder);
  return remove;
}
