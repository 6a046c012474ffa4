import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { libraryIn } from '../../vitest.config.js';

export default defineConfig({
  root: fileURLToPath(new URL('../..', import.meta.url)),
  resolve: libraryIn('src', 'ts'),
  test: {
    include: ['test/online/*.test.ts'],
    // Each file runs servers of its own, and some have deadlines to keep.
    fileParallelism: false,
    silent: 'passed-only',
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 10 } },
  },
});
