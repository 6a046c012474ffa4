import assert from 'node:assert/strict';
import { interleave, median, QUICK, ratio, SAMPLES } from '../measure.js';
import { figure, heading, table, times, whole } from '../report.js';
import { inBothTrees, RELEASE } from '../trees.js';

const SIZES = [8, 100, 10_000];
const GAMES = 50;
const ITERATIONS = 200;
const CASES = [
  ...SIZES.map((size) => ['runRound', '`runRound`, plain feats', size]),
  ...SIZES.map((size) => ['playRound', '`playRound`, generators, listener, presenter', size]),
  ['fork', '`fork`, per queued action', 12],
];

const workloads = await inBothTrees('release-tasks.js');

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
