import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { wins } from '../../examples/balance/players.js';
import { progressBar, wilson } from '../../examples/balance/report.js';
import { shipped } from './rescue-support.js';

const cwd = fileURLToPath(new URL('../..', import.meta.url));
const run = (args) =>
  spawnSync(process.execPath, ['--import', 'tsx', 'examples/balance/main.ts', ...args.split(' ')], {
    cwd,
    encoding: 'utf8',
  });

it('counts each seed once, with any number of workers', () => {
  const args = '--level house --player random --player planner --count 51';
  const { stdout, stderr, status } = run(`${args} --workers 1`);
  expect({ stderr, status }).toEqual({ stderr: '', status: 0 });
  const seeds = Array.from({ length: 26 }, (_, i) => i + 1);
  const won = seeds.filter((seed) => wins(shipped('house'), 'random', seed)).length;
  expect(stdout).toMatch(new RegExp(`random +26 +${won} .*\n.*planner +25 `));
  expect(run(`${args} --workers 3`).stdout).toBe(stdout);
});

it.each([
  ['--count 2', '--count needs a whole number from 3'],
  ['--workers 1.5', '--workers needs a whole number from 1'],
  ['--player toString', '--player needs one of random, planner, bot'],
  ['--level castle', 'one of house, warehouse, hotel'],
  ['--fast', "Unknown option '--fast'"],
])('explains %s', (args, message) => {
  const { stdout, stderr, status } = run(args);
  expect({ stdout, status }).toEqual({ stdout: '', status: 1 });
  expect(stderr).toContain(message);
  expect(stderr.trim()).not.toContain('\n');
});

// The worked examples of Newcombe (1998), "Two-sided confidence intervals for the single proportion".
it.each([
  [81, 263, 0.2553, 0.3662],
  [0, 20, 0, 0.1611],
  [1, 29, 0.0061, 0.1718],
])('gives the Wilson interval of %i in %i', (won, battles, low, high) => {
  expect(wilson(won, battles)).toEqual([expect.closeTo(low, 4), expect.closeTo(high, 4)]);
});

it('fits the bar to a terminal and wipes it at the end', () => {
  const writes = [];
  const draw = progressBar(10, { isTTY: true, columns: 16, write: (text) => writes.push(text) });
  draw(5);
  draw(10);
  expect(writes).toEqual(['\r[####----] 5/10\x1b[K', '\r\x1b[K']);
});
