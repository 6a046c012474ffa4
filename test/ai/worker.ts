import { parentPort, workerData } from 'node:worker_threads';
import { Battle, defineRules } from 'roundkeeper';
import { searchBot } from 'roundkeeper/ai';
import { race, score } from './games.js';

const rules = defineRules(race);
parentPort.postMessage(
  workerData.map(({ saved, side, seed }) =>
    searchBot({ score, iterations: 30, seed }).decide(Battle.load(rules, saved), side),
  ),
);
