import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { expect, test } from 'vitest';

const root = fileURLToPath(new URL('../..', import.meta.url));
const src = path.join(root, 'src');

test('no files of src import each other in a circle at run time', () => {
  const importsOf = (file) =>
    [
      ...readFileSync(file, 'utf8').matchAll(
        /^(?:import|export) (?!type )[^;]*? from '(\..*)\.js';/gm,
      ),
    ].map(([, specifier]) => path.resolve(file, '..', `${specifier}.ts`));
  const cleared = new Set();
  function visit(file, trail) {
    if (cleared.has(file)) return;
    expect(trail, `${file} is imported in a circle`).not.toContain(file);
    for (const next of importsOf(file)) visit(next, [...trail, file]);
    cleared.add(file);
  }
  const files = readdirSync(src, { recursive: true }).filter((name) => name.endsWith('.ts'));
  for (const name of files) visit(path.join(src, name), []);
  expect(importsOf(path.join(src, 'round/port.ts')).length).toBeGreaterThan(10);
});

test('the compiler refuses a write to the data of another part', () => {
  const writes = [
    'm.round.phase = "idle"',
    'm.journal.wanted = m.journal.wanted',
    'm.journal.events.pop()',
    'm.turns.open.shift()',
    'm.effects.byId.clear()',
    'm.frames.present = undefined',
    'm.requests.open.clear()',
    'm.roster.get(1).spent = 0',
    'm.roster.get(1).actions.shift()',
    'm.turns.active!.endsEarly = true',
    'core.frames.leave()',
    'core.journal.emit("orderChanged")',
  ];
  const file = path.join(src, 'round/probe.ts');
  const text = [
    `import type { Parts } from './core/parts.js'; import type { Core } from './port.js'; export function probe(m: Parts, core: Core) { void [m.round.phase, core.frames.present];`,
    ...writes,
    '}',
  ].join(';\n');
  const { config } = ts.readConfigFile(path.join(root, 'tsconfig.json'), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, root);
  const host = ts.createCompilerHost(options);
  const { readFile } = host;
  host.readFile = (name) => (path.resolve(name) === file ? text : readFile(name));
  const program = ts.createProgram([file], options, host);
  const source = program.getSourceFile(file);
  const refused = program
    .getSemanticDiagnostics(source)
    .map(({ start }) => writes[source.getLineAndCharacterOfPosition(start).line - 1]);
  expect(refused).toEqual(writes);
});
