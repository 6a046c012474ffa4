import path from 'node:path';
import { RendererEvent } from 'typedoc';
import { build } from 'vite';

export const games = [
  { name: 'squad', label: 'Play the squad game', root: 'examples/squad' },
  { name: 'rescue', label: 'Play the rescue game', root: 'examples/browser' },
];

export const addressOf = (game) => `play/${game.name}/index.html`;

/** Builds each game into the site, with a relative base so that any folder can serve it. */
export function addGames(app) {
  app.renderer.on(RendererEvent.BEGIN, ({ outputDirectory }) => {
    for (const game of games) {
      const outDir = path.resolve(outputDirectory, path.dirname(addressOf(game)));
      app.renderer.postRenderAsyncJobs.push(() =>
        build({
          root: game.root,
          base: './',
          logLevel: 'warn',
          // Only here has a game a manual to link to.
          define: { 'import.meta.env.VITE_MANUAL': JSON.stringify('../../index.html') },
          // Phaser alone is over Vite's limit.
          build: { outDir, emptyOutDir: true, chunkSizeWarningLimit: 2500 },
        }),
      );
    }
  });
}
