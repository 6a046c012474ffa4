import { readFile } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

type Files = Map<string, string | Uint8Array>;
type Defines = Record<string, string>;

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.svg': 'image/svg+xml',
};

const pathOf = (name: string) => fileURLToPath(new URL(name, import.meta.url));

async function buildDuel(define: Defines): Promise<Files> {
  const { outputFiles } = await build({
    entryPoints: [pathOf('../client/main.ts')],
    define,
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  });
  return new Map([
    ['/index.html', await readFile(pathOf('../client/index.html'), 'utf8')],
    ['/style.css', await readFile(pathOf('../client/style.css'), 'utf8')],
    ['/main.js', outputFiles[0]!.text],
  ]);
}

async function buildSquad(define: Defines): Promise<Files> {
  const vite = await import('vite');
  const root = pathOf('../../squad');
  const built = await vite.build({ root, define, logLevel: 'error', build: { write: false } });
  return new Map(
    [built]
      .flat()
      .flatMap((each) => ('output' in each ? each.output : []))
      .map((file) => [`/squad/${file.fileName}`, file.type === 'chunk' ? file.code : file.source]),
  );
}

/** Gives the handler that serves both pages. The squad's takes seconds to build, so it waits to be asked for. */
export async function servePages(otherServers: string[]) {
  const define = { OTHER_SERVERS: JSON.stringify(otherServers) };
  const duel = await buildDuel(define);
  let squad: Promise<Files> | undefined;
  return async ({ url = '' }: IncomingMessage, response: ServerResponse) => {
    const path = url.split('?')[0]!.replace(/\/$/, '/index.html');
    const say = (status: number, text: string) =>
      response.writeHead(status, { 'content-type': 'text/plain' }).end(text);
    if (path === '/squad') {
      return response.writeHead(302, { location: url.replace(path, '/squad/') }).end();
    }
    try {
      const files = path.startsWith('/squad/') ? await (squad ??= buildSquad(define)) : duel;
      if (!files.has(path)) return say(404, 'Not found');
      const type = TYPES[extname(path)] ?? 'application/octet-stream';
      response.writeHead(200, { 'content-type': type }).end(files.get(path));
    } catch (error) {
      console.error(`The squad's page did not build. ${String(error)}`);
      say(500, "The page did not build. The server's log says why.");
    }
  };
}
