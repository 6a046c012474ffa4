import { UsageError } from '../rescue/arguments.js';
import { readLevel } from '../rescue/files.js';
import { printable } from '../rescue/text.js';
import { HELP, readArguments } from './arguments.js';
import { runTrials } from './pool.js';
import { banTable, progressBar, table } from './report.js';

async function main(): Promise<void> {
  const { help, levels, players, bans, count, workers } = readArguments();
  if (help) return void process.stdout.write(HELP);
  const pairs = levels
    .map(readLevel)
    .flatMap((level) => players.map((player) => ({ level, player })));
  const trials = pairs.map((pair, i) => ({
    ...pair,
    bans,
    battles: Math.ceil((count - i) / pairs.length),
  }));
  const progress = progressBar(count, process.stderr);
  progress(0);
  const tallies = await runTrials(trials, workers, progress);
  console.log(table(tallies));
  if (bans.length > 0) console.log(`\n${banTable(tallies)}`);
}

try {
  await main();
} catch (error) {
  if (!(error instanceof UsageError)) throw error;
  console.error(printable(error.message));
  process.exitCode = 1;
}
