import { readFile } from 'node:fs/promises';
import type { RequestListener } from 'node:http';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const client = (name: string) => fileURLToPath(new URL(`../client/${name}`, import.meta.url));

/** Builds the browser client, and gives the handler that serves it. */
export async function servePage(otherServers: string[]): Promise<RequestListener> {
  const { outputFiles } = await build({
    entryPoints: [client('main.ts')],
    define: { OTHER_SERVERS: JSON.stringify(otherServers) },
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  });
  const files = new Map([
    ['/', { type: 'text/html', body: await readFile(client('index.html'), 'utf8') }],
    ['/style.css', { type: 'text/css', body: await readFile(client('style.css'), 'utf8') }],
    ['/main.js', { type: 'text/javascript', body: outputFiles[0]!.text }],
  ]);
  return ({ url = '' }, response) => {
    const file = files.get(url.split('?')[0]!);
    response.writeHead(file ? 200 : 404, {
      'content-type': `${file?.type ?? 'text/plain'}; charset=utf-8`,
    });
    response.end(file?.body ?? 'Not found');
  };
}
