import { performance } from 'node:perf_hooks';

export const QUICK = process.argv.includes('--quick');
export const SAMPLES = QUICK ? 1 : 15;
const WARM_UP_MS = QUICK ? 2 : 150;
const SAMPLE_MS = QUICK ? 1 : 30;

function cpuTime() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Milliseconds. Other programs do not add to CPU time, but the compiler's threads do. */
export const clock = process.argv.includes('--cpu') ? cpuTime : () => performance.now();

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The median of the ratios of samples taken in the same pass, which cancels a machine's drift. */
export const ratio = (over, under) => median(over.map((time, pass) => time / under[pass]));

/** Milliseconds for one call. Only real promises are awaited. */
async function time({ run, before }, calls) {
  before?.();
  const start = clock();
  for (let call = 0; call < calls; call++) {
    const result = run();
    if (result instanceof Promise) await result;
  }
  return (clock() - start) / calls;
}

/** Warms a task up, and finds how many calls fill a sample. */
async function calibrate(task) {
  let calls = 1;
  for (let spent = 0; spent < WARM_UP_MS;) {
    const each = await time(task, calls);
    spent += each * calls;
    calls = Math.ceil(Math.min(calls * 4, SAMPLE_MS / each));
  }
  return calls;
}

/**
 * Times tasks `{ run, before? }` in turn, pass after pass. `before` runs untimed ahead of each
 * sample. Gives, for each task, its milliseconds per call in each pass.
 */
export async function interleave(tasks) {
  const calls = [];
  for (const task of tasks) calls.push(await calibrate(task));
  const samples = tasks.map(() => []);
  for (let pass = 0; pass < SAMPLES; pass++) {
    const order = [...tasks.keys()];
    // So that no task always inherits the same neighbour's garbage.
    if (pass % 2) order.reverse();
    for (const at of order) samples[at].push(await time(tasks[at], calls[at]));
  }
  return samples;
}
