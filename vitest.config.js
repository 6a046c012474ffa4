import { fileURLToPath } from 'node:url';
import { configDefaults, defineConfig } from 'vitest/config';

const src = fileURLToPath(new URL('src', import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^roundkeeper$/, replacement: `${src}/index.ts` },
      { find: /^roundkeeper\/(.+)$/, replacement: `${src}/$1/index.ts` },
    ],
  },
  test: {
    include: ['test/**/*.test.{ts,tsx}'],
    exclude: [...configDefaults.exclude, 'test/browser/**', 'test/online/**'],
    // Only a guard against hangs: speed is measured in the benchmarks.
    testTimeout: 120_000,
    coverage: { include: ['src'] },
  },
});
