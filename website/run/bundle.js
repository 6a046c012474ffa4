import { readFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';

const here = (file) => path.join(import.meta.dirname, file);

/** Bundles the runner into `outdir`, with the library's entry points and these other packages. */
export async function bundle(outdir, others) {
  const { name, exports } = JSON.parse(readFileSync('package.json', 'utf8'));
  const library = Object.keys(exports)
    .filter((entry) => exports[entry].default)
    .map((entry) => path.posix.join(name, entry));
  const packages = [...new Set([...library, ...others.toSorted()])];
  const common = {
    outdir,
    bundle: true,
    minify: true,
    target: 'es2022',
    logLevel: 'warning',
    define: { PACKAGES: JSON.stringify(packages), 'process.env.NODE_ENV': '"production"' },
  };
  const modules = { ...common, format: 'esm', splitting: true, chunkNames: 'shared/[hash]' };
  await Promise.all([
    // A plain script, as a page that was opened from the disk can load no module.
    build({ ...common, entryPoints: { page: here('page/main.js'), run: here('run.css') } }),
    build({
      ...modules,
      entryPoints: {
        editor: here('page/editor.js'),
        worker: here('program/worker.js'),
        frame: here('program/frame.js'),
      },
    }),
    build({
      ...modules,
      // The paths in tsconfig.json lead 'roundkeeper' to src.
      tsconfig: 'tsconfig.json',
      entryPoints: packages.map((each) => ({ in: each, out: `packages/${each}` })),
      // A program may print the name of a class.
      keepNames: true,
    }),
  ]);
}
