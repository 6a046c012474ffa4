// Usage: npm run bench -- [section ...] [--quick] [--cpu]
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const here = fileURLToPath(new URL('.', import.meta.url));
const SECTIONS = [
  'game',
  'speed',
  'fork',
  'waits',
  'release',
  'squad-release',
  'table',
  'scaling',
  'cliffs',
  'memory',
  'saves',
  'history',
  'bots',
  'size',
];

const args = process.argv.slice(2);
const quick = args.includes('--quick');
const flags = args.filter((arg) => ['--quick', '--cpu'].includes(arg));
const named = args.filter((arg) => !flags.includes(arg));
const unknown = named.find((name) => !SECTIONS.includes(name));
if (unknown !== undefined) {
  console.error(
    `${JSON.stringify(unknown)} is not a section. Choose from ${SECTIONS.join(', ')}; --quick only checks that they run, and --cpu counts CPU time.`,
  );
  process.exit(2);
}
const chosen = named.length ? named : SECTIONS;

const needsPeers = chosen.includes('speed') || chosen.includes('bots');

const manifest = (folder) => JSON.parse(readFileSync(path.join(folder, 'package.json'), 'utf8'));
const peers = Object.entries(manifest(here).dependencies);

function isInstalled([name, version]) {
  const folder = path.join(here, 'node_modules', name);
  return existsSync(path.join(folder, 'package.json')) && manifest(folder).version === version;
}

if (needsPeers && !peers.every(isInstalled)) {
  // npm's output goes to stderr, so that stdout stays Markdown.
  const options = { cwd: here, shell: true, stdio: ['ignore', 2, 2] };
  if (spawnSync('npm ci --ignore-scripts --no-audit --no-fund', options).status !== 0) {
    console.error('The peers did not install. Run "npm ci" in test/bench, then try again.');
    process.exit(1);
  }
}

console.log(
  `Node ${process.version}, ${os.platform()} ${os.arch()}, ${os.cpus()[0]?.model ?? 'unknown CPU'}, ${os.availableParallelism()} cores.`,
);
if (needsPeers) console.log(`Peers: ${peers.map((p) => p.join(' ')).join(', ')}.`);
if (quick) console.log('\n**A quick run: too few samples to trust its timings.**');

// A process for each section, so that one workload's type feedback cannot slow another's.
for (const name of chosen) {
  const file = path.join(here, name === 'size' ? '' : 'sections', `${name}.js`);
  const { status } = spawnSync(process.execPath, ['--expose-gc', file, ...flags], {
    stdio: 'inherit',
    env: { ...process.env, NODE_ENV: 'production' },
  });
  if (status !== 0) {
    console.error(`The ${name} section failed.`);
    process.exitCode = 1;
  }
}
