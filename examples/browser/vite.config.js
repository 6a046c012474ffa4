import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

const src = fileURLToPath(new URL('../../src', import.meta.url));

export default defineConfig({
  base: './',
  resolve: {
    alias: [
      { find: /^roundkeeper$/, replacement: `${src}/index.ts` },
      { find: /^roundkeeper\/(.+)$/, replacement: `${src}/$1/index.ts` },
    ],
  },
  server: { host: '127.0.0.1' },
  preview: { host: '127.0.0.1' },
});
