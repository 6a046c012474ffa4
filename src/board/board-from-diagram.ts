import { show } from '../random/show.js';
import { copyTemplate } from './copy-template.js';
import { readSymbols, where } from './symbols.js';
import type { Board, DiagramRow, Legend, PieceOf, Place } from './types.js';

/**
 * Turns a diagram into a board of fresh pieces. The whole diagram is checked before any factory is
 * called; factories are then called in reading order.
 *
 * Some characters can be encoded in two ways that look alike: `é` as one code point or two, and an
 * emoji with or without a variation selector. Both match the same entry, unless the legend lists each.
 *
 * @param rows - The diagram, top row first.
 * @param legend - What each symbol stands for.
 * @returns A grid in which `board[row][column]` is the array of pieces in that cell.
 * @throws An error that gives the row and column, counted from 1, of an unknown symbol or of a
 * missing or extra cell.
 * @example
 * ```ts
 * import { boardFromDiagram } from 'roundkeeper/board';
 *
 * const board = boardFromDiagram(['#.', ['.', ['#', '@']]], {
 *   '.': null,
 *   '#': { kind: 'rubble' },
 *   '@': (place) => ({ kind: 'hero', ...place }),
 * });
 * console.log(board[1]?.[1]); // [ { kind: 'rubble' }, { kind: 'hero', row: 1, column: 1 } ]
 * ```
 * @category Board
 */
export function boardFromDiagram<Piece>(
  rows: readonly DiagramRow[],
  legend: Legend<Piece>,
): Board<PieceOf<Piece>>;
/**
 * The same for a legend whose pieces differ in type: the board holds their union.
 * @typeParam Entries - The legend as written.
 * @category Board
 */
export function boardFromDiagram<Entries extends Legend<NonNullable<unknown>>>(
  rows: readonly DiagramRow[],
  legend: Entries,
): Board<PieceOf<Entries[keyof Entries]>>;
export function boardFromDiagram(
  rows: readonly DiagramRow[],
  legend: Legend<unknown>,
): Board<unknown> {
  if (typeof legend !== 'object' || legend === null || Symbol.iterator in legend) {
    throw new TypeError('A legend must be a plain object, such as { ".": null, "#": "wall" }.');
  }
  return readSymbols(rows, Object.keys(legend)).map((cells, row) =>
    cells.map((symbols, column) =>
      symbols
        .map((symbol) => makePiece(legend[symbol], symbol, { row, column }))
        .filter((piece) => piece !== null),
    ),
  );
}

function makePiece(entry: unknown, symbol: string, place: Place): unknown {
  const piece =
    typeof entry === 'function'
      ? (entry as (place: Place) => unknown)(place)
      : copyTemplate(entry, symbol);
  if (piece === undefined) {
    throw new TypeError(
      `The legend gave undefined for ${show(symbol)} at ${where(place)}. ` +
        'Give a piece, or null for none.',
    );
  }
  return piece;
}
