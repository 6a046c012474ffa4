// Installs what the example needs, so that one command starts it on a fresh clone.
import { spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const here = new URL('.', import.meta.url);
const library = new URL('../..', here);
const changed = (file) => statSync(new URL(file, here), { throwIfNoEntry: false })?.mtimeMs ?? 0;

function install(folder) {
  const cwd = fileURLToPath(folder);
  const options = { cwd, shell: true, stdio: ['ignore', 2, 2] };
  if (spawnSync('npm ci --no-audit --no-fund', options).status === 0) return;
  console.error(`The install failed. Run "npm ci" in ${cwd}, then try again.`);
  process.exit(1);
}

if (!existsSync(new URL('node_modules', library))) install(library);
if (changed('node_modules/.package-lock.json') < changed('package-lock.json')) install(here);
