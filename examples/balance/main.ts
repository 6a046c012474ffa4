import { UsageError } from '../rescue/arguments.js';
import { readLevel } from '../rescue/files.js';
import { printable } from '../rescue/text.js';
import { HELP, readArguments } from './arguments.js';
import { runTrials } from './pool.js';
import { progressBar, table } from './report.js';

async function main(): Promise<void> {
  const { help, levels, players, count, workers } = readArguments();
  if (help) return void process.stdout.write(HELP);
  const pairs = levels
    .map(readLevel)
    .flatMap((level) => players.map((player) => ({ level, player })));
  const trials = pairs.map((pair, i) => ({
    ...pair,
    battles: Math.ceil((count - i) / pairs.length),
  }));
  const progress = progressBar(count, process.stderr);
  progress(0);
  console.log(table(await runTrials(trials, workers, progress)));
}

try {
  await main();
} catch (error) {
  if (!(error instanceof UsageError)) throw error;
  console.error(printable(error.message));
  process.exitCode = 1;
}
