// This tree and the last release, side by side in one process.
import { execFileSync, execSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

export const RELEASE = '0.2.0';
const COMMIT = '10b7ffa';

const root = fileURLToPath(new URL('../..', import.meta.url));
const released = path.join(root, '.cache', `release-${COMMIT}`);

function build() {
  // Renamed at the end, so that an interrupted build is never taken for a finished one.
  const folder = `${released}.partial`;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  // Output goes to stderr, so that stdout stays Markdown.
  const options = { cwd: folder, stdio: ['ignore', 2, 2] };
  const archive = ['archive', '-o', path.join(folder, 'source.tar'), COMMIT];
  execFileSync('git', [...archive, 'src', 'package*.json', 'tsconfig*.json'], {
    ...options,
    cwd: root,
  });
  execFileSync('tar', ['-xf', 'source.tar'], options);
  // Its own dependencies: shared ones would see the objects of both libraries.
  execSync('npm ci --omit=dev --ignore-scripts --no-audit --no-fund', options);
  const tsc = path.join(root, 'node_modules/typescript/bin/tsc');
  execFileSync(process.execPath, [tsc, '-p', 'tsconfig.build.json'], options);
  renameSync(folder, released);
}

/** Imports a file of this folder twice: with this tree's library, and with the release's. */
export async function inBothTrees(file) {
  if (!existsSync(released)) build();
  // A copy beside the release imports the release's dist, and gathers type feedback of its own.
  cpSync(path.join(root, 'test/bench'), path.join(released, 'test/bench'), {
    recursive: true,
    filter: (source) => path.basename(source) !== 'node_modules',
  });
  const load = (tree) => import(pathToFileURL(path.join(tree, 'test/bench', file)).href);
  return [await load(root), await load(released)];
}

/** Compiles the squad game as it was released into `.cache/squad` of each tree. */
export async function compileSquad() {
  if (!existsSync(released)) build();
  const { default: ts } = await import('typescript');
  const git = (...args) => execFileSync('git', args, { cwd: root, encoding: 'utf8' });
  const files = git('ls-tree', '-r', '--name-only', `${COMMIT}:examples/squad`).split('\n');
  for (const file of files.filter((name) => /^(?!screen\/).*\.ts$/.test(name))) {
    const { outputText } = ts.transpileModule(git('show', `${COMMIT}:examples/squad/${file}`), {
      compilerOptions: { target: 'es2022', module: 'es2022' },
    });
    // There the name 'roundkeeper' means the tree's own package.
    for (const tree of [root, released]) {
      const target = path.join(tree, '.cache/squad', file.replace(/ts$/, 'js'));
      mkdirSync(path.dirname(target), { recursive: true });
      writeFileSync(target, outputText);
    }
  }
}
