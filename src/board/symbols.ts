import { show } from '../random/show.js';
import type { Place } from './types.js';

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
  const segmenter = new Intl.Segmenter();
  const findKey = keyFinder(keys);
  let width: number | undefined;

  return Array.from(rows, (line: unknown, row) => {
    const cells: unknown =
      typeof line === 'string' ? Array.from(segmenter.segment(line), (part) => part.segment) : line;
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
