// Servers for the tests and the load run. Each is a child process on a free port of 127.0.0.1.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const example = fileURLToPath(new URL('../../examples/online', import.meta.url));
const UNSET = {
  GAME: '',
  HOST: '',
  TICK_MS: '',
  GRACE_SECONDS: '',
  REDIS_URL: '',
  PUBLIC_ADDRESS: '',
  OTHER_SERVERS: '',
};

export async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await new Promise((resolve) => probe.close(resolve));
  return port;
}

async function launch(command, args, options, ready) {
  const child = spawn(command, args, options);
  const kill = () => child.kill('SIGKILL');
  process.once('exit', kill);
  const closed = new Promise((resolve) => child.once('close', resolve));
  void closed.then(() => process.off('exit', kill));
  let output = '';
  await new Promise((resolve, reject) => {
    const read = (text) => (output += text).includes(ready) && resolve();
    child.stdout.on('data', read);
    child.stderr.on('data', read);
    child.once('error', () => reject(new Error(`${command} is not on PATH. Install it.`)));
    void closed.then((code) => reject(new Error(`Exit code ${code}: ${output}`)));
  });
  return {
    child,
    output: () => output,
    stop: (signal = 'SIGKILL') => (child.kill(signal), closed),
  };
}

export async function startServer(settings = {}, flags = []) {
  const env = { ...process.env, ...UNSET, PORT: String(await freePort()), ...settings };
  const args = ['--import', 'tsx', ...flags, 'server/main.ts'];
  const options = { cwd: example, env, stdio: ['ignore', 'pipe', 'pipe', 'ipc'] };
  const server = await launch(process.execPath, args, options, 'in two tabs');
  return { ...server, url: `http://127.0.0.1:${env.PORT}` };
}

/** Starts it as a user does, in a process group of its own. */
export async function startByNpm() {
  const env = { ...process.env, ...UNSET, PORT: String(await freePort()) };
  const options = { cwd: path.join(example, '../..'), env, detached: true };
  const npm = await launch('npm', ['run', '--ignore-scripts', 'online'], options, 'in two tabs');
  return { ...npm, url: `http://127.0.0.1:${env.PORT}` };
}

/** Stands before a Redis. Once `vanish` is called it drops all traffic, and closes nothing. */
export async function startProxy(redis) {
  const sockets = new Set();
  const live = new Set();
  let isGone = false;
  const proxy = createServer((near) => {
    const far = connect(new URL(redis.url).port, '127.0.0.1');
    if (!isGone) live.add(near);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from.on('error', () => {});
      from.on('data', (data) => live.has(near) && to.write(data));
      from.on('close', () => live.has(near) && to.destroy());
    }
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `redis://127.0.0.1:${proxy.address().port}`,
    vanish() {
      isGone = true;
      live.clear();
    },
    /** As when the address leads to a new primary: only new connections get through. */
    recover: () => void (isGone = false),
    stop() {
      for (const socket of sockets) socket.destroy();
      proxy.close();
    },
  };
}

/** With `durable`, a write is on disk before Redis answers it. */
export async function startRedis({ durable = false } = {}) {
  const port = await freePort();
  const dir = mkdtempSync(path.join(tmpdir(), 'duel-redis-'));
  const args = ['--bind', '127.0.0.1', '--port', port, '--dir', dir, '--save', ''];
  if (durable) args.push('--appendonly', 'yes', '--appendfsync', 'always');
  const run = () => launch('redis-server', args, {}, 'Ready to accept connections');
  let redis = await run();
  const command = async (...words) =>
    (await promisify(execFile)('redis-cli', ['-h', '127.0.0.1', '-p', port, ...words])).stdout;
  return {
    url: `redis://127.0.0.1:${port}`,
    signal: (name) => redis.child.kill(name),
    command,
    crash: () => redis.stop(),
    /** As in a failover, Redis is a replica meanwhile. Its primary never answers. */
    async readOnly(meanwhile) {
      const primary = createServer((socket) => socket.on('error', () => {}).resume());
      await once(primary.listen(0, '127.0.0.1'), 'listening');
      try {
        await command('replicaof', '127.0.0.1', primary.address().port);
        await meanwhile();
      } finally {
        await command('replicaof', 'no', 'one');
        primary.close();
      }
    },
    /** Comes back with what `command('save')` wrote, if it is not durable. */
    async restart() {
      await redis.stop();
      redis = await run();
    },
    async stop() {
      await redis.stop();
      rmSync(dir, { recursive: true });
    },
  };
}
