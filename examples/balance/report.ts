import { printable } from '../rescue/text.js';
import type { Tally } from './pool.js';

const Z_95 = 1.959964;

/** The 95% Wilson score interval, which stays honest for rates near 0 and 1. */
export function wilson(won: number, battles: number): [low: number, high: number] {
  const square = Z_95 ** 2;
  const centre = (won + square / 2) / (battles + square);
  const half =
    (Z_95 * Math.sqrt((won * (battles - won)) / battles + square / 4)) / (battles + square);
  return [Math.max(0, centre - half), Math.min(1, centre + half)];
}

const percent = (rate: number) => `${(100 * rate).toFixed(1)}%`;

export function table(tallies: Tally[]): string {
  const head = ['level', 'player', 'battles', 'won', 'win rate', '95% interval'];
  const body = tallies.map(({ level, player, battles, won }) => [
    printable(level.name),
    player,
    String(battles),
    String(won),
    percent(won / battles),
    wilson(won, battles).map(percent).join(' to '),
  ]);
  const rows = [head, ...body];
  const pad = (cell: string, column: number) => {
    const width = Math.max(...rows.map((row) => row[column]!.length));
    return column < 2 ? cell.padEnd(width) : cell.padStart(width);
  };
  return rows.map((row) => row.map(pad).join('  ')).join('\n');
}

/** Draws nothing unless `stream` is a terminal, and wipes itself when all is done. */
export function progressBar(total: number, stream: NodeJS.WriteStream): (done: number) => void {
  return (done) => {
    if (!stream.isTTY) return;
    const label = ` ${done}/${total}`;
    // A line that wraps cannot be redrawn.
    const width = Math.max(0, Math.min(30, (stream.columns || 80) - label.length - 3));
    const bar = '#'.repeat(Math.floor((width * done) / total)).padEnd(width, '-');
    stream.write(`\r${done < total ? `[${bar}]${label}` : ''}\x1b[K`);
  };
}
