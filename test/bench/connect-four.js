// Connect four as a user would write it, with nothing that the last release lacks.
import { Battle, bySides, defineRules } from './library.js';

export const COLUMNS = 7;
export const ROWS = 6;
export const PLAYERS = ['red', 'yellow'];
const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
];

/** The cells go row by row from the bottom. Each holds a player, or `null`. */
export const emptyCells = () => Array(COLUMNS * ROWS).fill(null);

const isOpen = (cells, column) => cells[(ROWS - 1) * COLUMNS + column] === null;

export function openColumns(cells) {
  const open = [];
  for (let column = 0; column < COLUMNS; column++) if (isOpen(cells, column)) open.push(column);
  return open;
}

/** How many of the player's discs lie in a line from a cell, not counting that cell. */
function runFrom(cells, player, column, row, dx, dy) {
  let count = 0;
  for (let x = column + dx, y = row + dy; x >= 0 && x < COLUMNS; x += dx, y += dy) {
    if (y < 0 || y >= ROWS || cells[y * COLUMNS + x] !== player) break;
    count++;
  }
  return count;
}

/** Drops a disc in an open column, and says whether that makes four in a line. */
export function dropDisc(cells, player, column) {
  let row = 0;
  while (cells[row * COLUMNS + column] !== null) row++;
  cells[row * COLUMNS + column] = player;
  for (const [dx, dy] of DIRECTIONS) {
    const ahead = runFrom(cells, player, column, row, dx, dy);
    if (ahead + runFrom(cells, player, column, row, -dx, -dy) >= 3) return true;
  }
  return false;
}

/** The result is `{ winner }`, which is `null` for a draw. */
export const rules = defineRules({
  order: bySides(),
  planning: 'onTurn',
  budget: 1,
  autoCommit: true,
  feats: {
    drop: {
      targeted: true,
      options: (ctx) => openColumns(ctx.state.cells),
      canDeclare: (ctx, { target }) => isOpen(ctx.state.cells, target) || 'The column is full.',
      run(ctx, { target }) {
        const won = dropDisc(ctx.state.cells, ctx.actor, target);
        if (won) ctx.endBattle({ winner: ctx.actor });
        else if (++ctx.state.discs === COLUMNS * ROWS) ctx.endBattle({ winner: null });
      },
    },
  },
});

/** Plays on to the next request, and says whether there is one. */
export function playOn(battle) {
  let outcome = battle.runRound();
  while (outcome === 'roundEnd') outcome = battle.runRound();
  return outcome === 'waiting';
}

/** A game that waits for red's first move. */
export function newGame(seed = 1) {
  const state = { cells: emptyCells(), discs: 0 };
  const battle = new Battle(rules, { seed, state, actors: PLAYERS });
  playOn(battle);
  return battle;
}

/** Plays a fork to its end. `pick(count)` chooses among that many legal moves. */
export function playOut(battle, seed, pick) {
  const fork = battle.fork({ seed });
  do {
    const [{ actor }] = fork.requests;
    const actions = fork.legalActions(actor);
    fork.declare(actor, actions[pick(actions.length)]);
  } while (playOn(fork));
  return fork;
}
