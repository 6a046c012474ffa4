import { interleave, median, ratio, SAMPLES } from '../measure.js';
import { figure, heading, table, times, verdict, whole } from '../report.js';
import { expectedSum, makeActors } from '../workload.js';

const SIZES = [8, 100, 1000, 10_000];
const LABELS = {
  loop: 'hand-written loop',
  'run-round': '`runRound`',
  'rot-js': 'rot-js Simple',
  'awaiting-loop': 'awaiting loop',
  'play-round': '`playRound`, no presenter',
  presented: '`playRound`, generators, listener, presenter',
  'redux-saga': 'redux-saga',
  'p-queue': 'p-queue',
  'boardgame-io': 'boardgame.io',
};
/** Beyond this many actors, one round takes seconds. */
const MOST_ACTORS = { 'boardgame-io': 100 };

const TARGETS = [
  { ours: 'run-round', other: 'loop', size: 100, atMost: 4 },
  { ours: 'run-round', other: 'loop', size: 10_000, atMost: 5 },
  { ours: 'run-round', other: 'rot-js', size: 100, faster: 2 },
  { ours: 'run-round', other: 'rot-js', size: 10_000, faster: 8 },
  { ours: 'run-round', other: 'redux-saga', size: 100, faster: 2 },
  { ours: 'run-round', other: 'p-queue', size: 100, faster: 6 },
  { ours: 'run-round', other: 'boardgame-io', size: 100, faster: 1000 },
  ...SIZES.map((size) => ({ ours: 'play-round', other: 'awaiting-loop', size, atMost: 1.25 })),
  ...SIZES.map((size) => ({ ours: 'presented', other: 'awaiting-loop', size, atMost: 3 })),
];

async function taskOf(name, actors) {
  const { create } = await import(`../contestants/${name}.js`);
  const { round, reset } = create(actors);
  const expected = expectedSum(actors);
  function check(sum) {
    if (sum === expected) return;
    throw new Error(
      `${name} played ${actors.length} actors wrongly: checksum ${sum}, not ${expected}.`,
    );
  }
  return {
    before: reset,
    run() {
      const sum = round();
      return typeof sum === 'number' ? check(sum) : sum.then(check);
    },
  };
}

const samples = {};
for (const size of SIZES) {
  const actors = makeActors(size);
  const names = Object.keys(LABELS).filter((name) => size <= (MOST_ACTORS[name] ?? size));
  const tasks = [];
  for (const name of names) tasks.push(await taskOf(name, actors));
  const results = await interleave(tasks);
  samples[size] = Object.fromEntries(names.map((name, at) => [name, results[at]]));
}

heading(
  'Speed',
  `Nanoseconds per action, declaring included; medians of ${SAMPLES} interleaved samples. Every round of every contestant gave the expected checksum.`,
);
table(
  ['contestant', ...SIZES.map((size) => `${whole(size)} actors`)],
  Object.entries(LABELS).map(([name, label]) => [
    label,
    ...SIZES.map((size) =>
      samples[size][name] ? figure((median(samples[size][name]) * 1e6) / (size * 3)) : 'not run',
    ),
  ]),
);
table(
  ['path', 'against', 'actors', 'median ratio', 'target', 'result'],
  TARGETS.map(({ ours, other, size, atMost, faster }) => {
    const [a, b] = [samples[size][ours], samples[size][other]];
    const cells = atMost
      ? [`${times(ratio(a, b))} the time`, `at most ${atMost}×`, verdict(ratio(a, b) <= atMost)]
      : [
          `${times(ratio(b, a))} as fast`,
          `at least ${whole(faster)}×`,
          verdict(ratio(b, a) >= faster),
        ];
    return [LABELS[ours], LABELS[other], whole(size), ...cells];
  }),
);
