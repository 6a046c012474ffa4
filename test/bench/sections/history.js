import assert from 'node:assert/strict';
import { performance } from 'node:perf_hooks';
import { Battle, defineRules } from '../library.js';
import { median, QUICK } from '../measure.js';
import { makeRules } from '../plain-battle.js';
import { figure, heading, judgedTable, verdict, whole } from '../report.js';
import { makeActors, makeState } from '../workload.js';

const SIDE = QUICK ? 20 : 200;
const MOVES = QUICK ? 30 : 1000;
const ACTIONS = QUICK ? 500 : 10_000;
const MOST_MB = 100;

function megabytes() {
  globalThis.gc();
  globalThis.gc();
  return process.memoryUsage().heapUsed / 1e6;
}

function milliseconds(run) {
  const start = performance.now();
  run();
  return performance.now() - start;
}

const mapRules = defineRules({
  planning: 'onTurn',
  feats: {
    walk: {
      run({ state }) {
        state.steps++;
        state.map[Math.floor(state.steps / SIDE)][state.steps % SIDE].visits++;
      },
    },
  },
});

/** One actor walks over a map with an object for each cell, and then takes moves back. */
function walk(label, options) {
  const empty = megabytes();
  const row = () =>
    Array.from({ length: SIDE }, () => ({ terrain: 'grass', height: 0, visits: 0 }));
  const state = { steps: 0, map: Array.from({ length: SIDE }, row) };
  const battle = new Battle(mapRules, { seed: 1, state, actors: ['scout'], ...options });
  battle.runRound();
  let most = 0;
  const moves = [];
  for (let move = 1; move <= MOVES; move++) {
    moves.push(milliseconds(() => (battle.declare('scout', { feat: 'walk' }), battle.runRound())));
    if (move % 10 === 0) most = Math.max(most, megabytes() - empty);
  }
  const undos = Array.from({ length: 25 }, () => milliseconds(() => battle.undo()));
  assert.equal(battle.state.steps, MOVES - undos.length);
  // The mean, as a recording makes its copies at only a few moves, which a median would leave out.
  const times = [moves.reduce((sum, ms) => sum + ms) / MOVES, median(undos)].map((ms) =>
    figure(ms),
  );
  return [label, ...times, figure(most), `under ${MOST_MB}`, verdict(most < MOST_MB)];
}

/** Seeks to places all over a recording that has been played through. */
function seek(count) {
  const actors = makeActors(count);
  const rules = makeRules(actors);
  const ids = actors.map(({ id }) => id);
  const state = { ...makeState(actors), sum: 0 };
  const battle = new Battle(rules, { seed: 1, state, actors: ids, record: true });
  for (let played = 0; played < ACTIONS; played += 3 * count) {
    for (const id of ids) {
      battle.declare(id, { feat: 'strike', target: id ^ 1 });
      battle.declare(id, { feat: 'rest' });
      battle.declare(id, { target: id + 2 });
    }
    battle.runRound();
  }
  const recording = battle.recording();
  let replay;
  const plays = Array.from({ length: QUICK ? 1 : 7 }, () => {
    replay = Battle.replay(rules, recording);
    return milliseconds(() => {
      while (replay.replaying) replay.runRound();
    });
  });
  const marks = replay.marks();
  assert.ok(marks.filter(({ kind }) => kind === 'action').length >= ACTIONS);
  // A prime stride jumps back and forth. Each place counts by its median, which leaves out a collection.
  const places = Array.from({ length: 300 }, (_, index) => marks[(index * 7919) % marks.length].at);
  const passes = Array.from({ length: QUICK ? 1 : 5 }, () =>
    places.map((at) => {
      const time = milliseconds(() => replay.seek(at));
      assert.equal(replay.position, at);
      return time;
    }),
  );
  const seeks = places.map((_, index) => median(passes.map((pass) => pass[index])));
  replay.seek(Infinity);
  assert.equal(replay.checksum(), battle.checksum());
  const [play, slowest] = [median(plays), Math.max(...seeks)];
  const times = [play, median(seeks), slowest].map((time) => figure(time));
  const share = `1/${whole(play / slowest)}`;
  return [whole(count), ...times, share, 'at most 1/20', verdict(slowest <= play / 20)];
}

heading(
  'History',
  `${whole(MOVES)} moves on a map of ${SIDE} by ${SIDE} objects. A move is the mean, and an undo the median. The heap is the most in use after garbage collection.`,
);
judgedTable(
  ['options', 'a move, ms', 'an undo, ms', 'heap, MB', 'target', 'result'],
  [walk('`undo`', { undo: true }), walk('`undo` and `record`', { undo: true, record: true })],
  2,
);
console.log(
  `\nSeeks to 300 places in a recording of ${whole(ACTIONS)} actions, once it has been played.`,
);
judgedTable(
  [
    'actors',
    'playing it, ms',
    'median seek, ms',
    'slowest seek, ms',
    'its share',
    'target',
    'result',
  ],
  [seek(8), seek(100)],
  3,
);
