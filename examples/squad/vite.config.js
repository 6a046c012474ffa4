import { defineConfig } from 'vite';

export default defineConfig({
  base: './',
  // Phaser alone is well over Vite's limit.
  build: { chunkSizeWarningLimit: 2500 },
  resolve: { tsconfigPaths: true },
  server: { host: '127.0.0.1' },
  preview: { host: '127.0.0.1' },
});
