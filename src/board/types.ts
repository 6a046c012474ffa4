/**
 * A grid in which `board[row][column]` lists the pieces in that cell, in written order.
 * @category Board
 */
export type Board<Piece> = Piece[][][];

/**
 * One row of a diagram. In a string, each visible character is a cell. In an array, each element is
 * a cell: one symbol of any length, or an array of symbols for a stack. A number stands for the
 * symbol of the same spelling.
 * @category Board
 */
export type DiagramRow = string | readonly (string | number | readonly (string | number)[])[];

/**
 * Where a piece stands.
 * @category Board
 */
export interface Place {
  /** The index of its row, from 0 at the top. */
  row: number;
  /** The index of its column, from 0 at the left. */
  column: number;
}

/**
 * What each symbol stands for: a template that is copied deeply for each piece, a factory that makes
 * the piece, or `null` for no piece. A factory may return `null` too.
 * @category Board
 */
export type Legend<Piece> = Readonly<
  Record<string, Piece | ((place: Place) => Piece | null) | null>
>;

/** The piece that a legend entry, or a union of entries, makes. */
export type PieceOf<Entry> = Entry extends (place: Place) => infer Piece
  ? Exclude<Piece, null>
  : Exclude<Entry, null>;
