import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  chownSync,
  lstatSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, describe, expect, it } from 'vitest';
import { levelText } from './rescue-support.js';

const folder = mkdtempSync(join(tmpdir(), 'rescue-'));
afterAll(() => rmSync(folder, { recursive: true }));

const command = ['--import', 'tsx', 'examples/rescue/cli.ts'];
const options = {
  cwd: fileURLToPath(new URL('../..', import.meta.url)),
  env: { ...process.env, INIT_CWD: folder },
  encoding: 'utf8',
};
const run = (...args) => spawnSync(process.execPath, [...command, ...args], options);

const read = (name) => readFileSync(join(folder, name), 'utf8');

function write(name, text) {
  writeFileSync(join(folder, name), text);
  return name;
}

describe('npm start', { timeout: 60_000 }, () => {
  it("plays to the end, and the same from a copy in the user's folder", () => {
    const { stdout, status } = run('--seed', '7');
    expect(status).toBe(0);
    expect(stdout).toMatch(/Initiative: .*saves the victim.*\n(Won!|Lost:) [^\n]*\n$/s);
    const copy = write('my level.json', `\ufeff${levelText('house').replaceAll('\n', '\r\n')}`);
    expect(run(copy, '--seed', '7').stdout).toBe(stdout);
  });

  it('prints names as text', () => {
    const name = '\x1b[2J\x9b';
    const level = { name, crew: [{ symbol: 'A', name }], diagram: ['A.@'] };
    const { stdout } = run(write('names.json', JSON.stringify(level)));
    expect(stdout).toContain('\\u001b[2J\\u009b saves');
    expect(stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
  });

  it.each([
    [write('bad.json', '{\n  oops'), 'bad.json: Line 2, column 3'],
    ['missing.json', 'There is no file'],
    ['--sed', "Unknown option '--sed'"],
  ])('refuses %s in one line', (argument, message) => {
    const { stdout, stderr, status } = run(argument);
    expect([stdout, status]).toEqual(['', 1]);
    expect(stderr.trim().split('\n')).toEqual([expect.stringContaining(message)]);
  });

  it('stops, resumes and replays', () => {
    const whole = run('--seed', '7').stdout;
    const first = run('--seed', '7', '--rounds', '1', '--save', 'game.json').stdout;
    expect(first).not.toContain('Round 2');
    const rest = run('--resume', 'game.json', '--save', 'game.json').stdout;
    expect(first + rest.split('\n').slice(2).join('\n')).toBe(whole);
    expect(run('--replay', 'game.json').stdout).toBe(whole);
  });

  it('does not save over another file', () => {
    const { stderr, status } = run('--save', write('notes.json', '{}'));
    expect([status, read('notes.json')]).toEqual([1, '{}']);
    expect(stderr).toContain('not a rescue save');
  });

  it.skipIf(process.platform === 'win32')('keeps the old save when a write fails', () => {
    run('--seed', '7', '--rounds', '1', '--save', 'old.json');
    const before = [read('old.json'), readdirSync(folder)];
    const limited = ['-c', 'ulimit -f 1; exec "$@"', 'sh', process.execPath, ...command];
    const env = { ...options.env, TSX_DISABLE_CACHE: '1' };
    const { stderr, status } = spawnSync('sh', [...limited, '--save', 'old.json'], {
      ...options,
      env,
    });
    expect([status, stderr]).toEqual([1, expect.stringContaining('left as it was')]);
    expect([read('old.json'), readdirSync(folder)]).toEqual(before);
  });

  it.skipIf(process.platform === 'win32')(
    'keeps the mode and owner of a file, through a link',
    () => {
      const file = join(folder, write('shared.json', ''));
      chmodSync(file, 0o666);
      if (process.getuid() === 0) chownSync(file, 1234, 1234);
      const { mode, uid, gid } = statSync(file);
      symlinkSync('shared.json', join(folder, 'link.json'));
      const masked = ['-c', 'umask 077; exec "$@"', 'sh', process.execPath, ...command];
      spawnSync('sh', [...masked, '--rounds', '1', '--save', 'link.json'], options);
      expect(JSON.parse(read('shared.json')).game).toBe('rescue');
      expect(statSync(file)).toMatchObject({ mode, uid, gid });
      expect(lstatSync(join(folder, 'link.json')).isSymbolicLink()).toBe(true);
    },
  );

  it.skipIf(process.platform === 'win32')('follows a link to a new file, but not a circle', () => {
    symlinkSync('unmade.json', join(folder, 'ahead.json'));
    run('--rounds', '1', '--save', 'ahead.json');
    expect(JSON.parse(read('unmade.json')).game).toBe('rescue');
    symlinkSync('circle.json', join(folder, 'circle.json'));
    expect(run('--save', 'circle.json')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('too many symbolic links'),
    });
  });

  it('has help', () => {
    expect(run('--help')).toMatchObject({ status: 0, stdout: expect.stringContaining('--seed') });
  });

  it('is quiet when its pipe is closed', async () => {
    const child = spawn(process.execPath, command, options);
    child.stdout.destroy();
    const [errors, [status]] = await Promise.all([child.stderr.toArray(), once(child, 'close')]);
    expect([errors.join(''), status]).toEqual(['', 0]);
  });
});
