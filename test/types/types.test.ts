import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { expect, test } from 'vitest';

const path = (name) => fileURLToPath(new URL(name, import.meta.url));
const fixtures = readdirSync(path('.')).filter((name) => name.endsWith('.fixture.ts'));
const { config } = ts.readConfigFile(path('../../tsconfig.json'), ts.sys.readFile);
const { options } = ts.parseJsonConfigFileContent(config, ts.sys, path('../..'));
const program = ts.createProgram(fixtures.map(path), {
  ...options,
  strict: true,
  noUncheckedIndexedAccess: true,
  types: [],
});

// An expected error that does not come is itself a diagnostic.
test.each(fixtures)('%s has the compile errors that it marks, and no others', (name) => {
  const diagnostics = ts.getPreEmitDiagnostics(program, program.getSourceFile(path(name)));
  expect(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options))).toBe('');
});
