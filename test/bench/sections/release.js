import assert from 'node:assert/strict';
import { execFileSync, execSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { interleave, median, QUICK, ratio, SAMPLES } from '../measure.js';
import { figure, heading, table, times, whole } from '../report.js';

const RELEASE = '10b7ffa';
const SIZES = [8, 100, 10_000];
const GAMES = 50;
const ITERATIONS = 200;
const CASES = [
  ...SIZES.map((size) => ['runRound', '`runRound`, plain feats', size]),
  ...SIZES.map((size) => ['playRound', '`playRound`, generators, listener, presenter', size]),
  ['fork', '`fork`, per queued action', 12],
];

const root = fileURLToPath(new URL('../../..', import.meta.url));
const released = path.join(root, '.cache', `release-${RELEASE}`);

function build() {
  // Renamed at the end, so that an interrupted build is never taken for a finished one.
  const folder = `${released}.partial`;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  // Output goes to stderr, so that stdout stays Markdown.
  const options = { cwd: folder, stdio: ['ignore', 2, 2] };
  const archive = ['archive', '-o', path.join(folder, 'source.tar'), RELEASE];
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

if (!existsSync(released)) build();

// A copy beside the release imports the release's dist, and gathers type feedback of its own.
cpSync(path.join(root, 'test/bench'), path.join(released, 'test/bench'), {
  recursive: true,
  filter: (source) => path.basename(source) !== 'node_modules',
});
const load = (tree) => import(pathToFileURL(path.join(tree, 'test/bench/release-tasks.js')).href);
const workloads = [await load(root), await load(released)];

async function row(label, actors, tasks, actions) {
  const [now, then] = await interleave(tasks);
  const nanos = [now, then].map((samples) => figure((median(samples) * 1e6) / actions));
  return [label, whole(actors), ...nanos, times(ratio(now, then))];
}

const rows = [];
for (const [name, label, size] of CASES) {
  const tasks = workloads.map((workload) => workload[name](size));
  rows.push(await row(label, size, tasks, size * 3));
}

const games = workloads.map((workload) => workload.connectFour(GAMES));
assert.deepEqual(games[0].played, games[1].played, 'The two trees played different games.');
// A search runs hot, and this much code takes longer to warm up than `interleave` allows.
for (let pass = 0; pass < (QUICK ? 0 : 400); pass++) for (const { run } of games) run();
rows.push(await row('random games of connect four, each on a fork', 2, games, games[0].moves));

const searches = workloads.map((workload) => workload.search(ITERATIONS));
assert.deepEqual(searches[0].run(), searches[1].run(), 'The two bots decided differently.');
for (let pass = 0; pass < (QUICK ? 0 : 100); pass++) for (const { run } of searches) run();
rows.push(await row('an iteration of `searchBot` on connect four', 2, searches, ITERATIONS));

heading(
  'Against the release',
  `Nanoseconds per action; medians of ${SAMPLES} interleaved samples. Rounds include declaring. A ratio under 1 means that this tree is faster than ${RELEASE}.`,
);
table(['path', 'actors', 'this tree', RELEASE, 'median ratio'], rows);
