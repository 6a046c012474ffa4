// What a table adds to a battle: bytes and CPU time.
import assert from 'node:assert/strict';
import { Buffer } from 'node:buffer';
import { performance } from 'node:perf_hooks';
import { setImmediate as settle } from 'node:timers/promises';
import { takeSeat } from '../../../dist/seat/index.js';
import { openTable } from '../../../dist/table/index.js';
import { Battle, defineRules } from '../library.js';
import { interleave, median, QUICK, ratio } from '../measure.js';
import { figure, heading, judgedTable, verdict } from '../report.js';
import { begin, makeRules, walksOf } from '../ruins.js';
import { compileSquad } from '../trees.js';

await compileSquad();
const { careful, scripted } = await import('../../../.cache/squad/players.js');
const { newBattle } = await import('../../../.cache/squad/rules.js');

const SEEDS = QUICK ? [1] : [1, 2, 3, 4, 5];
const ROUNDS = QUICK ? 200 : 5000;

const kilobytes = (data) =>
  Buffer.byteLength(typeof data === 'string' ? data : JSON.stringify(data)) / 1000;

/** A seat whose channel counts what the table sends it. */
function countedSeat(table, side) {
  const listeners = [];
  const count = { sent: 0 };
  const end = (at) => ({
    addEventListener: (type, listener) => type === 'message' && (listeners[at] = listener),
    send(data) {
      if (!at) count.sent += kilobytes(data);
      Promise.resolve().then(() => listeners[1 - at]({ data }));
    },
  });
  table.connect(side, end(0));
  return [takeSeat(end(1), { heartbeat: Infinity }), count];
}

/** The careful player's inputs, so that its thinking is in neither time. */
function inputsOf(seed) {
  const battle = newBattle(seed);
  const inputs = [];
  while (battle.runRound() !== 'battleEnd') {
    if (!battle.requests.length) continue;
    inputs.push(scripted(careful)(battle, 'squad'));
    battle.apply(inputs.at(-1));
  }
  return inputs;
}

async function send(seat, inputs) {
  for (const input of inputs) assert.ok((await seat.send(input)).ok);
}

async function sizesOf(seed, inputs) {
  let head = 0;
  const store = { save: (now) => (head = Math.max(head, kilobytes(now))) };
  const table = openTable(newBattle(seed, { undo: true, record: true }), { store });
  const [seat, count] = countedSeat(table, 'squad');
  await send(seat, inputs);
  assert.equal(seat.status, 'over');
  return { sent: count.sent, film: kilobytes(seat.film()), head };
}

function bare(seed, inputs) {
  const battle = newBattle(seed);
  const playOn = () => {
    while (battle.runRound() === 'roundEnd');
  };
  playOn();
  for (const input of inputs) {
    assert.ok(battle.apply(input, { side: 'squad' }).ok);
    playOn();
  }
}

const seated = (seed, inputs) =>
  send(openTable(newBattle(seed), { sides: ['squad'] }).seat('squad'), inputs);

async function largeMove() {
  const table = openTable(begin(makeRules({ frozen: ['town', 'kinds'] }), 126, 40).fork());
  const [{ actor, side }] = table.battle.requests;
  const [seat, count] = countedSeat(table, side);
  await settle();
  count.sent = 0;
  const [target] = walksOf(table.battle.state, actor);
  await send(seat, [{ type: 'declare', actor, action: { feat: 'walk', target } }]);
  return count.sent;
}

/** Two matches, one new and one that has lasted, each with a store, a recording and undo. */
async function lateAgainstEarly() {
  const rules = defineRules({
    planning: 'onTurn',
    budget: 1,
    autoCommit: true,
    feats: { count: { run: (ctx) => ctx.state.n++ } },
  });
  const input = { type: 'declare', actor: 'a', action: { feat: 'count' } };
  async function after(rounds) {
    const battle = new Battle(rules, {
      state: { n: 0 },
      actors: ['a'],
      seed: 1,
      undo: true,
      record: true,
    });
    const seat = openTable(battle, { store: { save() {} } }).seat('a');
    await send(seat, Array(rounds).fill(input));
    return seat;
  }
  const late = await after(ROUNDS);
  const samples = [];
  for (let pass = 0; pass < 15; pass++) {
    const time = async (seat) => {
      const start = performance.now();
      await send(seat, Array(100).fill(input));
      return performance.now() - start;
    };
    samples.push((await time(late)) / (await time(await after(1))));
  }
  return median(samples);
}

const games = SEEDS.map((seed) => [seed, inputsOf(seed)]);
const sizes = [];
for (const game of games) sizes.push(await sizesOf(...game));
const most = (key) => Math.max(...sizes.map((each) => each[key]));
const [atTable, alone] = await interleave([
  {
    async run() {
      for (const game of games) await seated(...game);
    },
  },
  { run: () => games.forEach((game) => bare(...game)) },
]);

const rows = [
  ['sent to one seat, menus included, KB', most('sent'), 450],
  ['the film, KB', most('film'), 200],
  ['the stored head, KB', most('head'), 8],
  ['CPU for an input with one side seated, against a bare battle', ratio(atTable, alone), 6],
  ['a walk on a frozen map of 126 by 126, KB', await largeMove(), 5],
  [`an input after ${ROUNDS} rounds, against one in the first 100`, await lateAgainstEarly(), 1.2],
];
heading('Tables', `Sizes are the largest of ${SEEDS.length} whole squad games.`);
judgedTable(
  ['what', 'measured', 'at most', ''],
  rows.map(([what, value, limit]) => [what, figure(value), limit, verdict(value <= limit)]),
  2,
);
