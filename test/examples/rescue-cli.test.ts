import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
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
