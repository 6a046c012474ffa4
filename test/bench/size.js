// Fails when a bundle outgrows its budget, in bytes after minifying and gzip.
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';
import { compile, ENTRIES } from '../../scripts/compile.js';
import { heading, table, whole } from './report.js';

const BUNDLES = [
  {
    label: 'a first program',
    names: 'Battle, byInitiative, defineRules',
    budget: 75_000,
  },
  {
    label: '`TurnOrder` and the pile moves',
    names: `makeTurnOrder, currentSeat, nextSeat, advanceTurn, passTurnTo, reverseTurns,
      addSeat, removeSeat, moveTop, moveAll, moveItem`,
    budget: 1_000,
  },
  {
    label: 'all of `roundkeeper/seat`',
    names: 'pickFrom, takeSeat, watchFilm',
    from: 'seat/index.js',
    budget: 8_000,
  },
];

const root = fileURLToPath(new URL('../..', import.meta.url));
const dist = path.join(root, '.cache/size');
const index = JSON.stringify(path.join(dist, 'index.js'));
await compile(dist);

/** Entry points that must cost nothing until something of theirs is used. */
const OPTIONAL = ENTRIES.filter((file) => file !== 'index.js').map((file) =>
  path.join(dist, path.dirname(file), '/'),
);

const nameOf = (id) => path.relative(id.startsWith(dist) ? dist : root, id);

async function bundle(names, imports = '', from = 'index.js') {
  const source = JSON.stringify(path.join(dist, from));
  const entry = {
    name: 'entry',
    resolveId: (id) => (id === 'entry' ? '\0entry' : null),
    load: (id) => (id === '\0entry' ? `${imports}export { ${names} } from ${source}` : null),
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
for (const spec of BUNDLES) results.push({ ...spec, ...(await bundle(spec.names, '', spec.from)) });

heading('Size', 'Bytes that the library and its dependencies add to a Vite build.');
table(
  ['imports of', 'minified', 'min+gzip', 'limit'],
  results.map(({ label, minified, gzipped, budget }) => [
    label,
    ...[minified, gzipped, budget].map(whole),
  ]),
);
for (const { label, parts, gzipped, budget } of results) {
  table(
    [`largest modules in ${label}`, 'bytes before minifying'],
    parts
      .slice(0, 10)
      .map(({ id, length }) => [id.startsWith('\0') ? id.slice(1) : nameOf(id), whole(length)]),
  );
  if (gzipped > budget) {
    console.error(
      `\nOver budget by ${whole(gzipped - budget)} bytes: ${label}. Trim the modules above.`,
    );
    process.exitCode = 1;
  }
}

// Importing them and using nothing also shows up code that runs as they load.
const unused = OPTIONAL.map((folder) => `import ${JSON.stringify(`${folder}index.js`)};`).join('');
const withUnused = await bundle(BUNDLES[0].names, unused);
const everything = await bundle(BUNDLES[0].names, `export * from ${index};`);
const strays = [withUnused, everything]
  .flatMap(({ parts }) => parts.map(({ id }) => path.normalize(id)))
  .filter((id) => OPTIONAL.some((folder) => id.startsWith(folder)));
const added = withUnused.minified - results[0].minified;
if (strays.length || added > 0) {
  const files = [...new Set(strays)].map(nameOf).join(', ');
  console.error(
    `\nEntry points that are not used are in the bundle: ${files || `${added} bytes`}.`,
  );
  process.exitCode = 1;
} else console.log('\nThe other entry points add nothing to a bundle that does not use them.');
