// Times one piece of work on this tree and on the release, once both have given the same result.
import assert from 'node:assert/strict';
import { performance } from 'node:perf_hooks';
import { clock, median, QUICK, ratio } from './measure.js';

const WARM_UP_MS = QUICK ? 100 : 1000;
const SAMPLE_MS = QUICK ? 10 : 40;
const PAIRS = QUICK ? 3 : 9;
/** Work that takes this long warms itself up, and is timed once. */
const LONG_MS = 5000;

/** Milliseconds for one operation, from as many runs as fit in the span, and one at least. */
function sample({ setUp, run, operations = 1 }, span) {
  const deadline = performance.now() + span;
  let spent = 0;
  let runs = 0;
  do {
    const given = setUp?.();
    const start = clock();
    run(given);
    spent += clock() - start;
    runs++;
  } while (performance.now() < deadline);
  return spent / (runs * operations);
}

/**
 * Takes a task `{ setUp?, run, outcome?, operations? }` for this tree and one for the release. Only
 * `run` is timed. It gets what `setUp` gave, and `outcome` turns its result into plain data.
 */
export function compare(label, tasks) {
  const first = tasks.map(({ setUp, run, outcome = (same) => same, operations = 1 }) => {
    const given = setUp?.();
    const start = clock();
    const result = run(given);
    return { time: (clock() - start) / operations, outcome: outcome(result) };
  });
  const outcomes = first.map(({ outcome }) => outcome);
  assert.notEqual(outcomes[0], undefined, `Nothing came of ${label}.`);
  assert.deepEqual(outcomes[0], outcomes[1], `The two trees disagree on ${label}.`);
  const [once, onceThen] = first.map(({ time }) => time);
  if (onceThen > LONG_MS) return { now: once, gain: onceThen / once };
  for (const task of tasks) sample(task, WARM_UP_MS);
  const samples = [[], []];
  for (let pair = 0; pair < PAIRS; pair++) {
    for (const at of pair % 2 ? [1, 0] : [0, 1]) samples[at].push(sample(tasks[at], SAMPLE_MS));
  }
  const [now, then] = samples;
  return { now: median(now), gain: ratio(then, now) };
}
