import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { libraryIn } from '../../vitest.config.js';

export default defineConfig({
  root: fileURLToPath(new URL('../..', import.meta.url)),
  resolve: libraryIn('src', 'ts'),
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
    // A project's set-up runs only if one of its files is selected.
    projects: [
      {
        extends: true,
        test: {
          name: 'apps',
          include: ['test/browser/**/*.test.ts'],
          exclude: ['test/browser/site/**'],
        },
      },
      {
        extends: true,
        test: {
          name: 'site',
          include: ['test/browser/site/*.test.ts'],
          globalSetup: 'test/browser/site/build.js',
        },
      },
    ],
  },
});
