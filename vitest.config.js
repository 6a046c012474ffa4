import { fileURLToPath } from 'node:url';
import { configDefaults, defineConfig } from 'vitest/config';

/** Has 'roundkeeper' mean the files in a folder that have this extension. */
export function libraryIn(folder, extension) {
  const top = fileURLToPath(new URL(folder, import.meta.url));
  return {
    alias: [
      { find: /^roundkeeper$/, replacement: `${top}/index.${extension}` },
      { find: /^roundkeeper\/(.+)$/, replacement: `${top}/$1/index.${extension}` },
    ],
  };
}

/** Tests run the code that is published, so that a name which is wrongly shortened fails them. */
const usesSource = process.argv.some((word) => word.startsWith('--coverage'));

export default defineConfig({
  resolve: usesSource ? libraryIn('src', 'ts') : libraryIn('.cache/tested', 'js'),
  test: {
    include: ['test/**/*.test.{ts,tsx}'],
    exclude: [...configDefaults.exclude, 'test/browser/**', 'test/online/**'],
    globalSetup: usesSource ? [] : 'test/support/build.js',
    server: { deps: { external: [/\.cache\/tested\//] } },
    execArgv: ['--enable-source-maps'],
    // Only a guard against hangs: speed is measured in the benchmarks.
    testTimeout: 120_000,
    coverage: { include: ['src'] },
  },
});
