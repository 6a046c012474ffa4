// A level in Redux: take the spirit from the monster and carry it to the shrine.
import { configureStore, createSlice, type PayloadAction } from '@reduxjs/toolkit';
import { createSelector } from 'reselect';
import { boardFromDiagram } from 'roundkeeper/board';
import { DispatchQueue, delay, maybe, pendingActionReducer } from 'roundkeeper/store';

interface Piece {
  symbol: string;
  spirits: number;
}
type Board = Piece[][][];

const level = boardFromDiagram<Piece>(['@M#', '#.S'], {
  '.': null,
  '#': { symbol: '#', spirits: 0 },
  '@': { symbol: '@', spirits: 0 },
  M: { symbol: 'M', spirits: 1 },
  S: { symbol: 'S', spirits: 0 },
});

const OFFSETS = { left: [0, -1], right: [0, 1], up: [-1, 0], down: [1, 0] } as const;
type Direction = keyof typeof OFFSETS;

const find = (cell: Piece[], symbol: string) => cell.find((piece) => piece.symbol === symbol);
const playerCell = (board: Board) => board.flat().find((cell) => find(cell, '@'))!;

function neighbour(board: Board, direction: Direction) {
  const cell = playerCell(board);
  const row = board.findIndex((cells) => cells.includes(cell));
  const [down, across] = OFFSETS[direction];
  return board[row + down]?.[board[row]!.indexOf(cell) + across];
}

const slice = createSlice({
  name: 'board',
  initialState: level,
  reducers: {
    move(board, { payload }: PayloadAction<Direction>) {
      const target = neighbour(board, payload);
      if (target && !find(target, '#')) target.push(playerCell(board).pop()!);
    },
    takeSpirit(board) {
      find(playerCell(board), 'M')!.spirits--;
      find(playerCell(board), '@')!.spirits++;
    },
    placate(board) {
      find(playerCell(board), '@')!.spirits = 0;
    },
  },
});
const { move, takeSpirit, placate } = slice.actions;

const store = configureStore({
  reducer: { board: slice.reducer, pendingAction: pendingActionReducer },
});

// The board is the whole game; every other fact is selected from it.
const getBoard = (state: ReturnType<typeof store.getState>) => state.board;
const getCell = createSelector([getBoard], playerCell);
const getPlayer = createSelector([getCell], (cell) => find(cell, '@')!);
const getPossessedCount = createSelector(
  [getBoard],
  (board) => board.flat(2).filter((piece) => piece.symbol === 'M' && piece.spirits).length,
);
const meetsSpirit = createSelector([getCell], (cell) => Boolean(find(cell, 'M')?.spirits));
const canPlacate = createSelector(
  [getCell, getPlayer],
  (cell, player) => player.spirits > 0 && Boolean(find(cell, 'S')),
);
const isComplete = createSelector(
  [getPossessedCount, getPlayer],
  (count, player) => count === 0 && !player.spirits,
);
const getPicture = createSelector([getBoard], (board) =>
  board.map((row) => row.map((cell) => cell.at(-1)?.symbol ?? '.').join('')).join('\n'),
);

store.subscribe(() => {
  const pending = store.getState().pendingAction;
  if (pending?.action) console.log(`animate ${pending.action.type} for ${pending.duration} ms`);
});

const queue = new DispatchQueue(store, { duration: 20 });

async function playerMove(direction: Direction) {
  if (queue.getLength()) return console.log(`ignored ${direction}`);
  console.log(direction);
  queue.add([
    () => move(direction),
    () => delay(),
    () => maybe(meetsSpirit, delay(takeSpirit)),
    () => maybe(canPlacate, delay(placate, 40)),
    () => console.log(getPicture(store.getState())),
    () => maybe(isComplete, () => console.log('Level complete')),
  ]);
  await queue.execute();
}

// The second key comes while the first move is still playing.
await Promise.all([playerMove('right'), playerMove('left')]);
await playerMove('down');
await playerMove('right');
