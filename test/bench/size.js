// Fails when a bundle outgrows its budget, in bytes after minifying and gzip.
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';
import { heading, table, verdict, whole } from './report.js';

const BUNDLES = [
  {
    label: 'a first program',
    names: 'Battle, byInitiative, defineRules',
    target: 40_000,
    // The target is missed, so the build fails only if this grows further.
    budget: 60_000,
  },
  {
    label: '`TurnOrder` and the pile moves',
    names: `makeTurnOrder, currentSeat, nextSeat, advanceTurn, passTurnTo, reverseTurns,
      addSeat, removeSeat, moveTop, moveAll, moveItem`,
    target: 1_000,
    budget: 1_000,
  },
];

const root = fileURLToPath(new URL('../..', import.meta.url));
const index = JSON.stringify(path.join(root, 'src/index.ts'));

async function bundle(names) {
  const entry = {
    name: 'entry',
    resolveId: (id) => (id === 'entry' ? '\0entry' : null),
    load: (id) => (id === '\0entry' ? `export { ${names} } from ${index}` : null),
  };
  const { output } = await build({
    root,
    configFile: false,
    logLevel: 'silent',
    plugins: [entry],
    build: { write: false, rolldownOptions: { input: 'entry', preserveEntrySignatures: 'strict' } },
  });
  const [{ code, modules }] = output;
  const parts = Object.entries(modules)
    .map(([id, { renderedLength }]) => ({ id, length: renderedLength }))
    .filter(({ length }) => length > 0)
    .sort((a, b) => b.length - a.length);
  return { minified: code.length, gzipped: gzipSync(code).length, parts };
}

const results = [];
for (const spec of BUNDLES) results.push({ ...spec, ...(await bundle(spec.names)) });

heading('Size', 'Bytes that the library and its dependencies add to a Vite build.');
table(
  ['imports of', 'minified', 'min+gzip', 'target', 'result'],
  results.map(({ label, minified, gzipped, target }) => [
    label,
    ...[minified, gzipped, target].map(whole),
    verdict(gzipped <= target),
  ]),
);
for (const { label, parts, gzipped, budget } of results) {
  table(
    [`largest modules in ${label}`, 'bytes before minifying'],
    parts
      .slice(0, 10)
      .map(({ id, length }) => [
        id.startsWith('\0') ? id.slice(1) : path.relative(root, id),
        whole(length),
      ]),
  );
  if (gzipped > budget) {
    console.error(
      `\nOver budget by ${whole(gzipped - budget)} bytes: ${label}. Trim the modules above.`,
    );
    process.exitCode = 1;
  }
}
