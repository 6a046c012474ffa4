// Long random battles: `npm run soak` plays a million inputs, and `npm run soak -- 50000` fewer.
// `npm run soak -- --seed 7` plays one battle, and `--from 5000` starts at another seed.
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { Worker } from 'node:worker_threads';
import { build } from 'vite';
import { libraryIn } from '../vitest.config.js';

const WORKERS = 2;
/** A battle takes about a second at most, so one that takes this long has a driver that spins. */
const PATIENCE_MS = 60_000;
const USAGE = 'Give whole numbers, as in: npm run soak -- 50000, or npm run soak -- --seed 7';

const pathOf = (name) => fileURLToPath(new URL(name, import.meta.url));
const count = (number = 0) => number.toLocaleString('en');

/** tsx names every closure as it is made, which slows play, so the workers run a bundle. */
async function bundle() {
  const outDir = pathOf('../.cache/soak');
  await build({
    configFile: false,
    resolve: libraryIn('src', 'ts'),
    logLevel: 'error',
    build: { ssr: pathOf('support/soak/worker.ts'), outDir, emptyOutDir: false },
  });
  return `${outDir}/worker.js`;
}

/** Plays seeds in a thread while `next` gives any. A thread that hangs or dies is replaced. */
async function work(start, next, report) {
  let worker;
  for (let seed; (seed = next()) !== undefined;) {
    worker ??= start();
    worker.postMessage(seed);
    try {
      const [result] = await once(worker, 'message', { signal: AbortSignal.timeout(PATIENCE_MS) });
      report(result);
    } catch (error) {
      const hang = new Error(`A driver spins: no end after ${PATIENCE_MS / 1000} s.`);
      report({ seed, trial: 'stopped', error: error.name === 'AbortError' ? hang : error });
      await worker.terminate();
      worker = undefined;
    }
  }
  await worker?.terminate();
}

async function soak({ inputs, from, only }) {
  const started = performance.now();
  const total = { inputs: 0, battles: 0, failed: 0 };
  let seed = only ?? from;
  const hasMore = () => (only === undefined ? total.inputs < inputs : seed === only);
  // Battles that fail at once add no inputs, so the run would never end.
  const next = () => (hasMore() && total.failed < 1000 ? seed++ : undefined);
  function report({ seed, trial, tally = {}, error }) {
    total.battles++;
    for (const [key, value] of Object.entries(tally)) total[key] = (total[key] ?? 0) + value;
    if (!error) return;
    total.failed++;
    console.error(
      `Seed ${seed} (${trial}) failed at its input ${count(tally.inputs)}, ` +
        `${count(total.inputs)} into the run: ${error.message.slice(0, 1000)}\n` +
        `  npm run soak -- --seed ${seed}`,
    );
    if (only !== undefined) console.error(error);
  }
  const file = await bundle();
  const workerData = { withStacks: only !== undefined };
  const start = () => new Worker(file, { execArgv: [], workerData });
  await Promise.all(Array.from({ length: WORKERS }, () => work(start, next, report)));
  const seconds = Math.round((performance.now() - started) / 1000);
  console.log(
    `${count(total.inputs)} inputs in ${count(total.battles)} battles: ${total.failed} failed, ` +
      `in ${seconds} s (${count(total.refused)} more inputs refused, ${count(total.twins)} twins, ` +
      `${count(total.undos)} undos, ${count(total.jumps)} seeks and rewinds, ` +
      `${count(total.worlds)} pairs of worlds)`,
  );
  if (total.failed) process.exitCode = 1;
}

const { values, positionals } = parseArgs({
  options: { seed: { type: 'string' }, from: { type: 'string', default: '0' } },
  allowPositionals: true,
});
const [inputs, from, only] = [positionals[0] ?? '1000000', values.from, values.seed].map(
  (text) => text && Number(text),
);
if (inputs && [inputs, from, only ?? 0].every((each) => Number.isInteger(each) && each >= 0))
  await soak({ inputs, from, only });
else {
  console.error(USAGE);
  process.exitCode = 2;
}
