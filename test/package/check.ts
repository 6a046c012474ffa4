// Installs the package outside the checkout, as its users do, and plays a round with it.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import manifest from '../../package.json' with { type: 'json' };
import { checkImportMap, checkJest, JEST } from './recipes.js';
import { followTutorial, followTutorialFromGit } from './tutorial.js';

/** The first release of the minimum that the README states. */
const OLDEST_TYPESCRIPT = '5.4.2';

const root = path.join(import.meta.dirname, '../..');
const scratch = mkdtempSync(path.join(tmpdir(), 'roundkeeper-package-'));

function run(cwd, command, ...args) {
  const result = spawnSync(command, args, { cwd, encoding: 'utf8', timeout: 600_000 });
  if (result.status === 0) return result.stdout;
  const output = result.error?.message ?? result.stdout + result.stderr;
  throw new Error(`"${command} ${args.join(' ')}" failed:\n${output}`);
}

function install(game, ...sources) {
  run(game, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', ...sources);
}

/** The tarball that a visitor gets from the site. */
function pack() {
  const site = path.join(scratch, 'site');
  run(root, 'npm', 'run', 'docs', '--', '--out', site);
  const tarball = path.join(site, `${manifest.name}-${manifest.version}.tgz`);
  run(root, 'publint', 'run', tarball, '--strict');
  run(root, 'attw', tarball, '--profile', 'esm-only');
  console.log('ok publint and attw');
  return tarball;
}

/** Commits the working tree to a new repository, so that uncommitted edits are tested too. */
function gitUrl() {
  const repository = path.join(scratch, 'repository');
  const files = run(root, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of files.split('\0')) {
    const source = path.join(root, file);
    if (file && existsSync(source)) cpSync(source, path.join(repository, file));
  }
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid'];
  run(repository, 'git', 'init');
  run(repository, 'git', 'add', '.');
  run(repository, 'git', ...author, 'commit', '--no-gpg-sign', '-m', 'Snapshot');
  return `git+${pathToFileURL(repository)}`;
}

function newGame(name, source) {
  const game = path.join(scratch, name);
  mkdirSync(game);
  writeFileSync(path.join(game, 'package.json'), '{ "private": true }');
  install(game, source);
  return game;
}

/** Uses the package that is installed in the folder `game`. */
function consume(label, game) {
  cpSync(path.join(import.meta.dirname, 'consumer'), game, { recursive: true });

  for (const script of ['import.mjs', 'require.cjs']) {
    const played = JSON.parse(run(game, process.execPath, script));
    assert.deepEqual(played, { swings: ['blue', 'red'], hp: { red: 2, blue: 1 } });
    console.log(`ok ${label}: ${script}`);
  }

  const entries = Object.keys(manifest.exports)
    .filter((subpath) => !subpath.endsWith('.json'))
    .map((subpath, at) => `export * as entry${at} from '${manifest.name}${subpath.slice(1)}';`);
  writeFileSync(path.join(game, 'entries.mts'), entries.join('\n'));
  const withoutDom = entries.filter((line) => !line.includes('/inspector'));
  writeFileSync(path.join(game, 'no-dom.mts'), withoutDom.join('\n'));
  run(game, process.execPath, '--input-type=module', '--eval', entries.join('\n'));
  console.log(`ok ${label}: every entry point loads in Node`);
  checkTypes(label, game, path.join(root, 'node_modules/typescript'));
  return game;
}

function checkTypes(label, game, typescript) {
  const tsc = (...args) => run(game, process.execPath, path.join(typescript, 'bin/tsc'), ...args);
  const version = tsc('--version').trim().toLowerCase();
  const flags = '--noEmit --strict --noUncheckedIndexedAccess --skipLibCheck false --target es2022';
  for (const module of ['nodenext', 'preserve']) {
    const loaded = tsc(
      ...flags.split(' '),
      '--listFiles',
      '--module',
      module,
      'typed.mts',
      'entries.mts',
    );
    assert.match(loaded, /node_modules\/roundkeeper\/dist\/index\.d\.ts/);
    assert.doesNotMatch(loaded, /pure-rand/, 'The declarations load those of pure-rand.');
    console.log(`ok ${label}: types with TypeScript ${version}, module ${module}`);
  }
  tsc(...flags.split(' '), '--module', 'nodenext', '--lib', 'es2022,webworker', 'no-dom.mts');
  console.log(`ok ${label}: only the inspector needs DOM types`);
}

/** It is no dependency of the project, where its `tsc` would compete with the present one. */
function checkOldestTypeScript(game) {
  install(game, `typescript@${OLDEST_TYPESCRIPT}`);
  cpSync(path.join(root, 'test/types'), path.join(game, 'types'), { recursive: true });
  writeFileSync(path.join(game, 'types/package.json'), '{ "type": "module" }');
  const fixtures = readdirSync(path.join(game, 'types'))
    .filter((name) => name.endsWith('.fixture.ts'))
    .map((name) => `import './types/${name.replace(/ts$/, 'js')}';\n`);
  appendFileSync(path.join(game, 'entries.mts'), `\n${fixtures.join('')}`);
  checkTypes('tarball', game, path.join(game, 'node_modules/typescript'));
}

async function checkRecipes(tarball) {
  const game = newGame('recipes', tarball);
  await checkImportMap(game);
  install(game, ...JEST);
  checkJest(game, (...args) => run(game, process.execPath, ...args));
}

/** One install serves both checks, as npm builds the package for each. */
async function checkGit() {
  const game = path.join(scratch, 'git');
  await followTutorialFromGit(gitUrl(), game);
  rmSync(path.join(game, 'tsconfig.json')); // tsc takes no file names beside one
  consume('git', game);
}

try {
  assert.match(
    manifest.dependencies['pure-rand'],
    /^\d+\.\d+\.\d+$/,
    'Pin pure-rand exactly: saves depend on its streams.',
  );
  const tarball = pack();
  await followTutorial(tarball, path.join(scratch, 'duel'));
  checkOldestTypeScript(consume('tarball', newGame('tarball', tarball)));
  await checkRecipes(tarball);
  await checkGit();
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
