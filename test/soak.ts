// The twin test at length: `npm run soak`, or `npm run soak -- 500` for fewer battles.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { checkTwins, GAMES } from './support/twin.js';

const WORKERS = 2;
const LENGTH = 20;
const [count = 10_000, worker] = process.argv.slice(2).map(Number);
const examples = Object.keys(GAMES).filter((name) => name !== 'random rules');

/** One battle in 25 is of an example. */
const gameOf = (seed) => (seed % 25 ? 'random rules' : examples[(seed / 25) % examples.length]);

async function playShare() {
  const totals = { battles: 0, events: 0, loads: 0, inWait: 0, forks: 0, failures: [] };
  for (let seed = worker; seed < count; seed += WORKERS) {
    totals.battles++;
    try {
      const { events, loads, inWait, forks } = await checkTwins(gameOf(seed), seed, LENGTH);
      totals.events += events.length;
      totals.loads += loads;
      totals.inWait += inWait;
      totals.forks += forks;
    } catch (error) {
      totals.failures.push(error.message);
    }
  }
  process.send(totals);
}

async function runWorker(index) {
  const child = fork(fileURLToPath(import.meta.url), [String(count), String(index)]);
  let totals;
  child.on('message', (message) => (totals = message));
  const [code, signal] = await once(child, 'close');
  if (!totals) throw new Error(`Worker ${index} ended with ${signal ?? code} before it reported.`);
  return totals;
}

if (!Number.isInteger(count) || count < 1) {
  console.error('Give the number of battles as a whole number, such as: npm run soak -- 500');
  process.exitCode = 2;
} else if (worker !== undefined) await playShare();
else {
  const started = performance.now();
  const shares = await Promise.all(Array.from({ length: WORKERS }, (_, index) => runWorker(index)));
  const sum = (key) => shares.reduce((total, share) => total + share[key], 0).toLocaleString('en');
  const failures = shares.flatMap((share) => share.failures);
  for (const failure of failures.slice(0, 10)) console.error(failure.slice(0, 1000));
  const seconds = Math.round((performance.now() - started) / 1000);
  console.log(
    `${sum('battles')} battles, ${sum('events')} events, ${sum('loads')} saves loaded ` +
      `(${sum('inWait')} in a waiting feat), ` +
      `${sum('forks')} forks: ${failures.length} failed, in ${seconds} s`,
  );
  if (failures.length) process.exitCode = 1;
}
