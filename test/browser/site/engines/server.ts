import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { preview } from 'vite';

const BASE = '/some/folder/';

/** Runs first in each page, since WebKit's driver can neither read the console nor add a script. */
function collectErrors() {
  const errors = (window.pageErrors = []);
  // A file that fails to load tells only its element, and an error in a worker comes here too.
  const note = ({ message, target }) => errors.push(message ?? `${target.outerHTML} did not load`);
  addEventListener('error', note, { capture: true });
  addEventListener('unhandledrejection', ({ reason }) => errors.push(String(reason)));
  const { error } = console;
  console.error = (...parts) => (errors.push(parts.join(' ')), error(...parts));
}

/** Serves a built site from a subfolder. Each page keeps its errors in `window.pageErrors`. */
export async function serve(folder) {
  function watchPages(request, response, next) {
    const file = path.join(folder, new URL(request.url, root()).pathname.slice(BASE.length));
    if (!file.endsWith('.html') || !existsSync(file)) return next();
    const html = readFileSync(file, 'utf8');
    response.setHeader('content-type', 'text/html; charset=utf-8');
    response.end(html.replace('<head>', `<head><script>(${collectErrors})()</script>`));
  }
  const server = await preview({
    configFile: false,
    appType: 'mpa',
    base: BASE,
    logLevel: 'error',
    build: { outDir: folder },
    preview: { host: '127.0.0.1', port: 0 },
    plugins: [
      { name: 'watch-pages', configurePreviewServer: (it) => void it.middlewares.use(watchPages) },
    ],
  });
  const root = () => server.resolvedUrls.local[0];
  return { root: root(), close: () => server.close() };
}
