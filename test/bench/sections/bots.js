import { createRequire } from 'node:module';
import { searchBot } from '../../../dist/ai/index.js';
import {
  COLUMNS,
  dropDisc,
  emptyCells,
  openColumns,
  PLAYERS,
  playOn,
  ROWS,
  rules,
} from '../connect-four.js';
import { Battle, defineRules } from '../library.js';
import { median, QUICK, ratio, SAMPLES } from '../measure.js';
import { figure, heading, table, times, verdict, whole } from '../report.js';

// Its entry points are folders, which only `require` resolves.
const require = createRequire(import.meta.url);
const { MCTSBot } = require('boardgame.io/ai');
const { Client } = require('boardgame.io/client');
const { INVALID_MOVE } = require('boardgame.io/core');

const GAMES = QUICK ? 2 : 100;
const MOVE_MS = QUICK ? 5 : 100;
const SAMPLE_MS = QUICK ? 5 : 200;

/** A bot tries every legal input, so the rules must say that nobody may pass. */
const noPassing = defineRules({ ...rules, canCommit: (ctx) => ctx.budget(ctx.actor) === 0 });

/** The same game for boardgame.io. A win is looked for from the last disc only, as in ours. */
const game = {
  setup: () => ({ cells: emptyCells(), discs: 0, winner: null }),
  disableUndo: true,
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    drop({ G, playerID }, column) {
      if (G.cells[(ROWS - 1) * COLUMNS + column] !== null) return INVALID_MOVE;
      if (dropDisc(G.cells, playerID, column)) G.winner = playerID;
      G.discs++;
    },
  },
  endIf({ G }) {
    if (G.winner !== null) return { winner: G.winner };
    if (G.discs === COLUMNS * ROWS) return { draw: true };
  },
  ai: {
    enumerate: (G) => openColumns(G.cells).map((column) => ({ move: 'drop', args: [column] })),
  },
};

/** One game, kept in both libraries. */
function newBoards() {
  const client = Client({ game, debug: false });
  client.start();
  const state = { cells: emptyCells(), discs: 0 };
  const battle = new Battle(noPassing, { seed: 1, state, actors: PLAYERS });
  playOn(battle);
  return { battle, client };
}

const score = ({ result }, side) => (result.winner === null ? 0.5 : Number(result.winner === side));

/** Each gives the column that it would play. */
const BOTS = [
  {
    name: '`searchBot`',
    move({ battle }, iterations, seed) {
      const bot = searchBot({ score, iterations, seed });
      return bot.decide(battle, battle.requests[0].side).action.target;
    },
  },
  {
    name: "boardgame.io's `MCTSBot`",
    async move({ client }, iterations, seed) {
      const state = client.store.getState();
      const bot = new MCTSBot({ game, enumerate: game.ai.enumerate, iterations, seed });
      const { action } = await bot.play(state, state.ctx.currentPlayer);
      return action.payload.args[0];
    },
  },
];

/** A move, and its milliseconds of CPU time, which other programs do not add to. */
async function timeMove(bot, boards, iterations, seed) {
  const before = process.cpuUsage();
  const column = await bot.move(boards, iterations, seed);
  const { user, system } = process.cpuUsage(before);
  return { column, ms: (user + system) / 1000 };
}

const iterationsIn = (ms, each) => Math.max(1, Math.round(ms / each));

/** For each bot, the milliseconds of an iteration on the empty board, in each pass. */
async function race() {
  const boards = newBoards();
  const samples = BOTS.map(() => []);
  const costs = BOTS.map(() => 1);
  // The passes below 0 warm both up.
  for (let pass = QUICK ? -1 : -15; pass < SAMPLES; pass++) {
    for (const at of pass % 2 ? [1, 0] : [0, 1]) {
      const iterations = iterationsIn(SAMPLE_MS, costs[at]);
      costs[at] = (await timeMove(BOTS[at], boards, iterations, pass)).ms / iterations;
      if (pass >= 0) samples[at].push(costs[at]);
    }
  }
  return samples;
}

/** Neither bot has a time limit, so each gets the iterations that have been fitting in a move's time. */
class Player {
  wins = 0;
  moves = 0;
  ms = 0;
  iterations = 0;
  /** An iteration's milliseconds, by the discs on the board. */
  costs = [];

  constructor(bot, cost) {
    this.bot = bot;
    this.lastCost = cost;
  }

  async move(boards, seed) {
    const { discs } = boards.battle.state;
    // Time that it has overspent or saved is made up over its next ten moves.
    const allowed = MOVE_MS + (this.moves * MOVE_MS - this.ms) / 10;
    const cost = this.costs[discs] ?? this.lastCost;
    const iterations = iterationsIn(allowed, cost);
    const { column, ms } = await timeMove(this.bot, boards, iterations, seed);
    // A forced move says nothing of the cost.
    if (openColumns(boards.battle.state.cells).length === 1) return column;
    this.costs[discs] = this.lastCost = (cost + ms / iterations) / 2;
    this.moves++;
    this.ms += ms;
    this.iterations += iterations;
    return column;
  }
}

async function playGame(seats, seed) {
  const boards = newBoards();
  const { battle, client } = boards;
  do {
    const { discs } = battle.state;
    const column = await seats[discs % 2].move(boards, `${seed} ${discs}`);
    battle.declare(PLAYERS[discs % 2], { feat: 'drop', target: column });
    client.moves.drop(column);
  } while (playOn(battle));
  const winner = PLAYERS.indexOf(battle.result.winner);
  const { gameover } = client.getState().ctx;
  if (!gameover || Number(gameover.winner ?? -1) !== winner)
    throw new Error(`The two libraries disagree on who won game ${seed}.`);
  if (winner >= 0) seats[winner].wins++;
}

const samples = await race();
const lead = ratio(samples[1], samples[0]);
heading(
  'Bots',
  `Connect four, with random playouts to the end. Iterations in a second of CPU time, from the empty board; medians of ${SAMPLES} interleaved searches of ${SAMPLE_MS} ms.`,
);

const players = BOTS.map((bot, at) => new Player(bot, median(samples[at])));
for (let seed = 0; seed < GAMES; seed++)
  await playGame(seed % 2 ? players.toReversed() : players, seed);
console.log(`\n${GAMES} games at ${MOVE_MS} ms of CPU time a move, with colours alternating.`);
table(
  ['bot', 'iterations a second', 'wins'],
  players.map(({ bot, wins }, at) => [bot.name, whole(1000 / median(samples[at])), wins]),
);
table(
  ['bot', 'mean ms a move', 'mean iterations a move'],
  players.map(({ bot, moves, ms, iterations }) => [
    bot.name,
    figure(ms / moves),
    whole(iterations / moves),
  ]),
);
const [{ wins }] = players;
table(
  ['`searchBot`', 'measured', 'target', 'result'],
  [
    ['iterations, median ratio', times(lead), 'at least 50×', verdict(lead >= 50)],
    ['wins', `${wins} of ${GAMES}`, 'at least 85%', verdict(wins >= 0.85 * GAMES)],
  ],
);
