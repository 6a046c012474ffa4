import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';

/** The server of examples/five-homes, in a process of its own. It starts again on the same port. */
export async function matchServer() {
  const folder = mkdtempSync(path.join(tmpdir(), 'matches-'));
  let child, exited;
  const server = {
    folder,
    port: 0,
    async start() {
      const args = ['--import', 'tsx', 'examples/five-homes/server.ts', folder, `${server.port}`];
      child = spawn(process.execPath, args, { cwd: path.join(import.meta.dirname, '../..') });
      exited = once(child, 'close');
      let errors = '';
      child.stderr.on('data', (text) => (errors += text));
      const failed = exited.then(() => Promise.reject(new Error(errors)));
      const [line] = await Promise.race([once(child.stdout, 'data'), failed]);
      Object.assign(server, JSON.parse(line));
    },
    async kill() {
      child.kill('SIGKILL');
      await exited;
    },
  };
  onTestFinished(async () => {
    await server.kill();
    rmSync(folder, { recursive: true });
  });
  await server.start();
  return server;
}
