import { show } from '../random/show.js';
import type { Place } from './types.js';

/** Letters, signs, box drawing and simple emoji, none of which joins with its neighbour. */
const STANDING_ALONE =
  /^[ -~\xa0-\u02ff\u0370-\u0482\u2010-\u2027\u2030-\u205e\u2100-\u2bff\u3041-\u3096\u30a0-\u30ff\u4e00-\u9fff\u{1f000}-\u{1f1e5}\u{1f200}-\u{1f3fa}\u{1f400}-\u{1faff}]*$/u;

/** Names a place as a person counts it in an editor, from 1. */
export function where({ row, column }: Place): string {
  return `row ${row + 1}, column ${column + 1}`;
}

/** Checks the diagram's shape and symbols, and gives the legend keys that stand in each cell. */
export function readSymbols(rows: unknown, keys: readonly string[]): string[][][] {
  if (!Array.isArray(rows)) {
    throw new TypeError(
      `A diagram must be an array of rows, such as ["#.", ".@"], but got ${show(rows)}.`,
    );
  }
  const findKey = keyFinder(keys);
  let width: number | undefined;

  return Array.from(rows, (line: unknown, row) => {
    const cells: unknown = typeof line === 'string' ? split(line, row) : line;
    if (!Array.isArray(cells)) {
      throw new TypeError(`Row ${row + 1} must be a string or an array, but got ${show(line)}.`);
    }
    const stacks = Array.from(cells, (cell: unknown, column) =>
      Array.from(Array.isArray(cell) ? cell : [cell], (symbol) => findKey(symbol, { row, column })),
    );
    width ??= stacks.length;
    if (stacks.length !== width) {
      const place = where({ row, column: Math.min(width, stacks.length) });
      throw new RangeError(
        `${stacks.length < width ? 'Missing' : 'Extra'} cell at ${place}: this row is ` +
          `${stacks.length} wide and row 1 is ${width} wide. Make all rows the same width.`,
      );
    }
    return stacks;
  });
}

/** The characters of a row, as a reader sees them. React Native has no `Intl.Segmenter`. */
function split(line: string, row: number): string[] {
  if (STANDING_ALONE.test(line)) return Array.from(line);
  if (typeof Intl === 'undefined' || !Intl.Segmenter) {
    throw new TypeError(
      `Row ${row + 1} cannot be split into characters without Intl.Segmenter, which this platform lacks. Write the row as an array of symbols.`,
    );
  }
  return Array.from(new Intl.Segmenter().segment(line), (part) => part.segment);
}

function keyFinder(keys: readonly string[]): (symbol: unknown, place: Place) => string {
  const exact = new Set(keys);
  const alike = new Map(keys.map((key) => [plainSpelling(key), key]));
  return (symbol, place) => {
    if (typeof symbol !== 'string' && typeof symbol !== 'number') {
      throw new TypeError(
        `The cell at ${where(place)} must be a symbol or an array of symbols, but holds ${show(symbol)}.`,
      );
    }
    const text = String(symbol);
    const key = exact.has(text) ? text : alike.get(plainSpelling(text));
    if (key === undefined) {
      const advice = keys.length ? `, or use one of ${keys.map(show).join(', ')}` : '';
      throw new RangeError(
        `Unknown symbol ${show(text)} at ${where(place)}. Add it to the legend${advice}.`,
      );
    }
    return key;
  };
}

/** Editors and keyboards differ, unseen, in how they compose accents and mark emoji. */
function plainSpelling(symbol: string): string {
  return symbol.replace(/\ufe0e|\ufe0f/g, '').normalize('NFC');
}
