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

/**
 * The 95% interval of a change in win rate on the same seeds, where only those that turned count.
 * Half a seed is added to each of the four outcomes, so that a ban which turns none still has a margin.
 */
export function pairedInterval(
  gained: number,
  lost: number,
  battles: number,
): [low: number, high: number] {
  const [net, count] = [gained - lost, battles + 2];
  const half = Z_95 * Math.sqrt(gained + lost + 1 - net ** 2 / count);
  return [Math.max(-1, (net - half) / count), Math.min(1, (net + half) / count)];
}

const points = (change: number) => `${change > 0 ? '+' : ''}${(100 * change).toFixed(1)}`;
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
  return layOut([head, ...body], 2);
}

/** What each ban did to the win rate, in percentage points. */
export function banTable(tallies: Tally[]): string {
  const head = ['level', 'player', 'without', 'win rate', 'change', '95% interval'];
  const body = tallies.flatMap(({ level, player, bans, battles, won, turned }) =>
    turned.map(({ gained, lost }, at) => [
      printable(level.name),
      player,
      bans[at]!,
      percent((won + gained - lost) / battles),
      points((gained - lost) / battles),
      pairedInterval(gained, lost, battles).map(points).join(' to '),
    ]),
  );
  return layOut([head, ...body], 3);
}

function layOut(rows: string[][], textColumns: number): string {
  const pad = (cell: string, column: number) => {
    const width = Math.max(...rows.map((row) => row[column]!.length));
    return column < textColumns ? cell.padEnd(width) : cell.padStart(width);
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
