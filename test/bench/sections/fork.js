import assert from 'node:assert/strict';
import { interleave, median, ratio } from '../measure.js';
import { declareRound, makeBattle, makeRules } from '../plain-battle.js';
import { figure, heading, judgedTable, times, verdict, whole } from '../report.js';
import { makeActors, makeState } from '../workload.js';

const TARGET = 3;
const actors = makeActors(12);
const state = makeState(actors);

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
judgedTable(
  ['battle', '`fork`, µs', '`structuredClone` of its save, µs', 'median ratio', 'target', 'result'],
  [await measure('between rounds', false), await measure('36 actions queued', true)],
  2,
);
