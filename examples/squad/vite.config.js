import { defineConfig } from 'vite';

const NO_CHANNEL = '\0no-channel';

/** Only the online server defines `OTHER_SERVERS`. Any other build leaves the channel out, and so needs no Colyseus. */
const withoutServer = {
  name: 'without-server',
  enforce: 'pre',
  apply: ({ define }) => !define?.OTHER_SERVERS,
  resolveId: (id) => (id.endsWith('/online/client/channel.js') ? NO_CHANNEL : undefined),
  load: (id) => (id === NO_CHANNEL ? 'export class MatchChannel {}' : undefined),
};

export default defineConfig({
  base: './',
  plugins: [withoutServer],
  // Phaser alone is well over Vite's limit.
  build: { chunkSizeWarningLimit: 2500 },
  resolve: { tsconfigPaths: true },
  server: { host: '127.0.0.1' },
  preview: { host: '127.0.0.1' },
});
