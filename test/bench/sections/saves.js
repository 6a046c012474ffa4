import assert from 'node:assert/strict';
import { Battle } from '../library.js';
import { interleave, median } from '../measure.js';
import { declareRound, makeBattle, makeRules } from '../plain-battle.js';
import { figure, heading, table, whole } from '../report.js';
import { makeActors } from '../workload.js';

async function roundTrip(size) {
  const actors = makeActors(size);
  const rules = makeRules(actors);
  const battle = makeBattle(actors, rules);
  battle.runRound();
  declareRound(battle, actors);
  const saved = battle.save();
  const text = JSON.stringify(saved);
  assert.equal(Battle.load(rules, text).checksum(), battle.checksum());
  const samples = await interleave([
    { run: () => battle.save() },
    { run: () => Battle.load(rules, saved) },
    { run: () => Battle.load(rules, text) },
  ]);
  return [whole(size), whole(text.length / 1000), ...samples.map((ms) => figure(median(ms)))];
}

heading('Saves', 'Milliseconds, with three actions queued for each actor.');
table(
  ['actors', 'KB of JSON', '`save`', '`load` from data', '`load` from text'],
  [await roundTrip(1000), await roundTrip(10_000)],
);

const actors = makeActors(8);
const rules = makeRules(actors);
const withState = (state) => ({ ...makeBattle(actors, rules).save(), state });
const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);
const withStateText = (text) => JSON.stringify(withState('here')).replace('"here"', text);
const TOO_LARGE = /limit on size/;
const TOO_DEEP = /nested more than/;
const BAD = [
  ['text of 201 million characters', () => ' '.repeat(201e6), /is longer than/],
  ['text that holds a 51 MB string', () => JSON.stringify(withState('x'.repeat(51e6))), TOO_LARGE],
  [
    'data of 2.1 million objects',
    () => withState(Array.from({ length: 2.1e6 }, () => ({}))),
    TOO_LARGE,
  ],
  ['text nested 100,000 deep', () => withStateText(nested(1e5)), TOO_DEEP],
  ['data nested 100,000 deep', () => withState(JSON.parse(nested(1e5))), TOO_DEEP],
];

const rows = [];
for (const [label, make, message] of BAD) {
  const input = make();
  const run = () => assert.throws(() => Battle.load(rules, input), { name: 'SaveError', message });
  const [samples] = await interleave([{ run }]);
  rows.push([label, figure(median(samples))]);
}
table(['input that `load` refuses', 'ms'], rows);
