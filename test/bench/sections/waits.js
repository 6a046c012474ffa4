import assert from 'node:assert/strict';
import { Battle, defineRules } from '../library.js';
import { interleave, median, ratio } from '../measure.js';
import { figure, heading, table, times, whole } from '../report.js';
import { makeActors, makeState } from '../workload.js';

const actors = makeActors(12);
const ids = actors.map(({ id }) => id);
const state = { ...makeState(actors), hits: 0 };
const OPTIONS = [1, 2, 3];

const hit = (ctx) => void ctx.state.hits++;
const feats = {
  hit: { run: hit },
  follow: { run: (ctx) => void ctx.followUp({ feat: 'hit' }) },
  play: {
    waits: true,
    *run(ctx) {
      yield* ctx.play({ feat: 'hit' });
    },
  },
  choose: {
    waits: true,
    *run(ctx, { count = 1 }) {
      for (let i = 0; i < count; i++) {
        const [amount] = yield* ctx.choose(ctx.actor, 'amount', OPTIONS);
        ctx.state.hits += amount;
      }
    },
  },
};
const rules = defineRules({ feats });
const start = (from) =>
  new Battle(rules, { seed: 1, state: globalThis.structuredClone(from), actors: ids });

/** A round in which every actor plays the feat once. */
function roundOf(feat, from) {
  const battle = start(from);
  const run = () => {
    battle.state.hits = 0;
    for (const id of ids) battle.declare(id, { feat });
    while (battle.runRound() === 'waiting') battle.choose(battle.requests[0].actor, [0]);
  };
  run();
  assert.equal(battle.state.hits, ids.length);
  return { run };
}

const ACTIONS = [
  ['plain', 'hit'],
  ['plain, with one follow-up', 'follow'],
  ['waits for one `play`', 'play'],
  ['waits for one answer', 'choose'],
];
const micros = (samples, count = 1) => figure((median(samples) * 1000) / count);

heading(
  'Waiting feats',
  `12 actors, and ${whole(JSON.stringify(state).length)} bytes of state as JSON. ` +
    'A waiting action starts by copying the battle, so its cost grows with the state.',
);
const [full, bare] = [
  await interleave(ACTIONS.map(([, feat]) => roundOf(feat, state))),
  await interleave(ACTIONS.map(([, feat]) => roundOf(feat, { hits: 0 }))),
];
table(
  ['action', 'µs', 'against a plain one', 'µs with one number as the state'],
  ACTIONS.map(([label], at) => [
    label,
    micros(full[at], ids.length),
    times(ratio(full[at], full[0])),
    micros(bare[at], ids.length),
  ]),
);

/** The costs of history in a feat that has had so many answers. */
async function copies(label, answers) {
  const battle = start(state);
  battle.declare(ids[0], { feat: 'choose', count: 100 });
  battle.runRound();
  for (let i = 0; i < answers; i++) {
    battle.choose(ids[0], [0]);
    battle.runRound();
  }
  const saved = battle.save();
  const tasks = [() => battle.save(), () => Battle.load(rules, saved), () => battle.fork()];
  for (const copy of tasks.slice(1)) assert.equal(copy().checksum(), battle.checksum());
  const samples = await interleave(tasks.map((run) => ({ run })));
  return [label, ...samples.map((each) => micros(each))];
}

table(
  ['battle', '`save`, µs', '`load`, µs', '`fork`, µs'],
  [await copies('at the first choice', 0), await copies('after 10 answers', 10)],
);
