import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { RescueState } from '../rescue/types.js';
import type { Feat, PlayerName } from './players.js';

/** One player on one level, for the seeds from 1 to `battles`, and again under each ban. */
export interface Trial {
  level: RescueState;
  player: PlayerName;
  bans: Feat[];
  battles: number;
}

export interface Batch extends Trial {
  firstSeed: number;
}

export interface Outcome {
  won: number;
  /** For each ban, the seeds that it turned into a win, and into a loss. */
  turned: { gained: number; lost: number }[];
}

export type Tally = Trial & Outcome;

export const noOutcome = ({ bans }: Trial): Outcome => ({
  won: 0,
  turned: bans.map(() => ({ gained: 0, lost: 0 })),
});

/** Large enough to hide the cost of a message, small enough to keep the bar moving. */
const BATCH_SIZE: Record<PlayerName, number> = { random: 20, planner: 20, bot: 1 };

function* batches(tallies: Tally[]): Generator<[Tally, Batch]> {
  for (const tally of tallies) {
    const { level, player, bans } = tally;
    for (let dealt = 0; dealt < tally.battles; dealt += BATCH_SIZE[player]) {
      const battles = Math.min(BATCH_SIZE[player], tally.battles - dealt);
      yield [tally, { level, player, bans, firstSeed: dealt + 1, battles }];
    }
  }
}

/** On Node 20 a worker does not inherit the TypeScript loader, so it brings its own. */
function startWorker(): Worker {
  const loader = JSON.stringify(import.meta.resolve('tsx/esm/api'));
  const entry = JSON.stringify(new URL('worker.ts', import.meta.url).href);
  const code = `import(${loader}).then((tsx) => { tsx.register(); return import(${entry}); });`;
  return new Worker(code, { eval: true, execArgv: [] });
}

/** Seeds belong to battles, not to workers, so the tallies are the same for any `workers`. */
export async function runTrials(
  trials: Trial[],
  workers: number,
  progress: (done: number) => void,
): Promise<Tally[]> {
  const tallies = trials.map((trial) => ({ ...trial, ...noOutcome(trial) }));
  // The workers share one iterator: each takes the next batch, and a failure closes it for all.
  const queue = batches(tallies);
  let done = 0;

  async function work(): Promise<void> {
    let worker: Worker | undefined;
    try {
      for (const [tally, batch] of queue) {
        worker ??= startWorker();
        worker.postMessage(batch);
        const [{ won, turned }] = (await once(worker, 'message')) as [Outcome];
        tally.won += won;
        for (const [at, total] of tally.turned.entries()) {
          total.gained += turned[at]!.gained;
          total.lost += turned[at]!.lost;
        }
        progress((done += batch.battles));
      }
    } finally {
      await worker?.terminate();
    }
  }

  await Promise.all(Array.from({ length: workers }, work));
  return tallies;
}
