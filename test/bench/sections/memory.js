import assert from 'node:assert/strict';
import { median, QUICK } from '../measure.js';
import { declareRound, makeBattle, makeRules } from '../plain-battle.js';
import { heading, judgedTable, verdict, whole } from '../report.js';
import { expectedSum, makeActors } from '../workload.js';

const ROUNDS = QUICK ? 10_000 : 1_000_000;
/** Room for the engine's own noise. A leak of one byte a round is four times as much. */
const FLAT_BYTES = 250_000;

function heap() {
  globalThis.gc();
  globalThis.gc();
  return process.memoryUsage().heapUsed;
}

function growth() {
  const actors = makeActors(8);
  const battle = makeBattle(actors);
  function play(rounds) {
    for (let round = 0; round < rounds; round++) {
      declareRound(battle, actors);
      battle.runRound();
    }
  }
  play(ROUNDS / 20);
  const before = heap();
  play(ROUNDS);
  const after = heap();
  // Reading the battle last also keeps it alive through the measurement.
  assert.equal(battle.state.sum, expectedSum(actors));
  return after - before;
}

function weigh(actors) {
  const empty = heap();
  const battle = makeBattle(actors, makeRules(actors));
  battle.runRound();
  const idle = heap();
  declareRound(battle, actors);
  const queued = heap();
  assert.equal(battle.queued(0).length, 3);
  return { actor: (idle - empty) / actors.length, action: (queued - idle) / actors.length / 3 };
}

const grown = growth();
const crowd = makeActors(10_000);
const weights = Array.from({ length: 5 }, () => weigh(crowd));
const bytes = (key) => whole(median(weights.map((weight) => weight[key])));

heading('Memory', 'Heap in use after garbage collection, without `record`.');
judgedTable(
  ['what', 'bytes', 'target', 'result'],
  [
    [
      `growth over ${whole(ROUNDS)} rounds of 8 actors`,
      whole(grown),
      `flat: under ${whole(FLAT_BYTES)}`,
      verdict(grown < FLAT_BYTES),
    ],
    ['an actor, among 10,000', bytes('actor'), 'none', ''],
    ['a queued action', bytes('action'), 'none', ''],
  ],
  2,
);
