import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { makeSeededRng } from 'roundkeeper';
import { expect, it } from 'vitest';
import { PLAYERS, wins } from '../../examples/balance/players.js';
import { pairedInterval, progressBar, wilson } from '../../examples/balance/report.js';
import { parseLevel } from '../../examples/rescue/level.js';
import { newBattle } from '../../examples/rescue/rules.js';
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

it('plays the same seeds again under each ban', () => {
  const args = '--level house --player random --count 45';
  const { stdout, stderr } = run(`${args} --ban save --ban panic --workers 2`);
  expect(stderr).toBe('');
  const seeds = Array.from({ length: 45 }, (_, i) => i + 1);
  const won = (ban) => seeds.filter((seed) => wins(shipped('house'), 'random', seed, ban)).length;
  const [plain, banned] = stdout.split('\n\n');
  expect(plain).toMatch(new RegExp(`random +45 +${won()} `));
  expect([won() > 0, won('save')]).toEqual([true, 0]);
  for (const ban of ['save', 'panic']) {
    const [, rate, change] = new RegExp(`${ban} +(\\S+)% +(\\S+)`).exec(banned);
    expect(Number(rate)).toBeCloseTo((100 * won(ban)) / 45, 1);
    expect(Number(change)).toBeCloseTo((100 * (won(ban) - won())) / 45, 1);
  }
});

it.each([
  ['planner', 'move', 'break'],
  ['bot', 'break', 'move'],
])('the %s, when it may not %s a crate, will %s it', (player, banned, standIn) => {
  const level = parseLevel(JSON.stringify({ crew: [{ symbol: 'A' }], diagram: ['A=..@'] }));
  const feats = (ban) => {
    const battle = newBattle(level, 1);
    battle.runRound();
    const { actor } = battle.requests[0];
    PLAYERS[player](battle, 1, ban)(actor);
    return battle.queued(actor).map(({ action }) => action.feat);
  };
  expect(feats()).toContain(banned);
  expect(feats(banned)).not.toContain(banned);
  expect(feats(banned)).toContain(standIn);
});

it.each([
  [0.02, 0.1],
  [0.2, 0.2],
  [0, 0.01],
])('the interval of a change holds the truth, where %d gain and %d lose', (gain, loss) => {
  const random = makeSeededRng(1);
  const held = Array.from({ length: 2000 }, () => {
    const seeds = Array.from({ length: 100 }, random);
    const count = (test) => seeds.filter(test).length;
    const [low, high] = pairedInterval(
      count((x) => x < gain),
      count((x) => x > 1 - loss),
      100,
    );
    expect(high - low).toBeLessThan(0.32);
    return low <= gain - loss && gain - loss <= high;
  });
  expect(held.filter(Boolean).length / 2000).toBeGreaterThan(0.93);
});

it.each([
  ['--count 2', '--count needs a whole number from 3'],
  ['--workers 1.5', '--workers needs a whole number from 1'],
  ['--player toString', '--player needs one of random, planner, bot'],
  ['--ban toString', '--ban needs one of walk, '],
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
