import { parentPort } from 'node:worker_threads';
import { wins } from './players.js';
import type { Batch } from './pool.js';

parentPort!.on('message', ({ level, player, firstSeed, battles }: Batch) => {
  let won = 0;
  for (let i = 0; i < battles; i++) if (wins(level, player, firstSeed + i)) won++;
  parentPort!.postMessage(won);
});
