import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { libraryIn } from '../../vitest.config.js';

export default defineConfig({
  root: fileURLToPath(new URL('../..', import.meta.url)),
  resolve: libraryIn('src', 'ts'),
  test: {
    include: ['test/browser/*.test.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
