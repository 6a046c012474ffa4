import { defineConfig } from 'vite';

export default defineConfig({
  base: './',
  resolve: { tsconfigPaths: true },
  server: { host: '127.0.0.1' },
  preview: { host: '127.0.0.1' },
});
