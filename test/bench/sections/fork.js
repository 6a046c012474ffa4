import assert from 'node:assert/strict';
import { interleave, median, ratio } from '../measure.js';
import { declareRound, makeBattle, makeRules } from '../plain-battle.js';
import { figure, heading, table, times, verdict, whole } from '../report.js';
import { makeActors } from '../workload.js';

const TARGET = 3;
const actors = makeActors(12);
const state = {
  sum: 0,
  units: actors.map(({ id }) => ({
    name: `Unit ${id}`,
    hp: 20 + id,
    at: { x: id, y: 2 * id },
    stats: { attack: 5, defence: 3, speed: 7, range: 1 },
    items: [
      { kind: 'sword', uses: 30 },
      { kind: 'potion', uses: 2 },
    ],
  })),
  map: Array.from({ length: 20 }, (_, y) => Array.from({ length: 24 }, (_, x) => (x * y) % 4)),
};

async function measure(label, queued) {
  const battle = makeBattle(actors, makeRules(actors), globalThis.structuredClone(state));
  declareRound(battle, actors);
  battle.runRound();
  if (queued) declareRound(battle, actors);
  const saved = battle.save();
  assert.equal(battle.fork().checksum(), battle.checksum());
  const [fork, clone] = await interleave([
    { run: () => battle.fork() },
    { run: () => globalThis.structuredClone(saved) },
  ]);
  const gain = ratio(clone, fork);
  const micros = [fork, clone].map((samples) => figure(median(samples) * 1000));
  return [
    label,
    ...micros,
    `${times(gain)} as fast`,
    `at least ${TARGET}×`,
    verdict(gain >= TARGET),
  ];
}

heading('Fork', `12 actors, and ${whole(JSON.stringify(state).length)} bytes of state as JSON.`);
table(
  ['battle', '`fork`, µs', '`structuredClone` of its save, µs', 'median ratio', 'target', 'result'],
  [await measure('between rounds', false), await measure('36 actions queued', true)],
);
