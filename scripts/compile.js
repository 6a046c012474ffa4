// Compiles the JavaScript that is published: a file for each source file, with short internal names.
import { rmSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import ts from 'typescript';
import manifest from '../package.json' with { type: 'json' };
import { findInternalNames } from './internal-names.js';
import { importsInOrder } from './module-order.js';

const root = path.join(import.meta.dirname, '..');
const tsconfig = path.join(root, 'tsconfig.dom.json');

/** By how often they come in minified code, which suits gzip. */
const LETTERS = [...'etnrisoacludhpfmgvybkwxjqzETNRISOACLUDHPFMGVYBKWXJQZ'];

/** Each entry point's file, from the top of a build: `index.js`, `ai/index.js` and so on. */
export const ENTRIES = Object.values(manifest.exports).flatMap((entry) =>
  entry.default ? [path.posix.relative('dist', entry.default)] : [],
);

/** Properties that never meet on one object share a short name, which gzip rewards. */
function shorten({ internal, staying }) {
  const pairs = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));
  const free = [...LETTERS, ...pairs].filter((short) => !staying.has(short));
  const names = {};
  /** For each of the first free names, the kinds of object that have it. */
  const holders = [];
  for (const { name, kinds } of internal.filter((each) => each.kinds)) {
    let at = 0;
    while (kinds.some((each) => holders[at]?.includes(each))) at++;
    (holders[at] ??= []).push(...kinds);
    names[name] = free[at];
  }
  let next = holders.length;
  for (const { name, kinds } of internal) if (!kinds) names[name] = free[next++];
  return names;
}

/** What `findInternalNames` gives for `src`, and its TypeScript `project`. */
export function readSource() {
  const { config } = ts.readConfigFile(tsconfig, ts.sys.readFile);
  const project = ts.parseJsonConfigFileContent(config, ts.sys, root);
  const entries = ENTRIES.map((file) => path.join(root, 'src', file.replace(/js$/, 'ts')));
  return { project, ...findInternalNames(project, entries) };
}

/** Empties `outdir` and fills it. Gives the short name of each name that has one. */
export async function compile(outdir) {
  const { project, texts, ...found } = readSource();
  const names = shorten(found);
  const index = path.join(root, 'src/index.ts');
  texts.set(index, importsInOrder(index, texts) + texts.get(index));
  const load = (file) => ({ contents: texts.get(file.path), loader: 'ts' });
  rmSync(outdir, { recursive: true, force: true });
  await build({
    entryPoints: project.fileNames,
    outbase: path.join(root, 'src'),
    outdir,
    tsconfig,
    target: 'es2022',
    charset: 'utf8',
    sourcemap: true,
    mangleProps: new RegExp(`^(${Object.keys(names).join('|').replaceAll('$', '\\$')})$`),
    mangleCache: names,
    plugins: [{ name: 'marked', setup: ({ onLoad }) => onLoad({ filter: /\.ts$/ }, load) }],
    logLevel: 'warning',
  });
  return names;
}
