import { parentPort } from 'node:worker_threads';
import { wins } from './players.js';
import { noOutcome, type Batch } from './pool.js';

parentPort!.on('message', (batch: Batch) => {
  const { level, player, bans, firstSeed, battles } = batch;
  const outcome = noOutcome(batch);
  for (let seed = firstSeed; seed < firstSeed + battles; seed++) {
    const won = wins(level, player, seed);
    if (won) outcome.won++;
    for (const [at, feat] of bans.entries()) {
      if (wins(level, player, seed, feat) !== won) outcome.turned[at]![won ? 'lost' : 'gained']++;
    }
  }
  parentPort!.postMessage(outcome);
});
