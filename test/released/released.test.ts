// The other files here are code that compiled against commit f943d72, with copies of its examples.
// They stand for users' code, so a failure is a fault in src: they never change.
import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { expect, test } from 'vitest';

const path = (name) => fileURLToPath(new URL(name, import.meta.url));

test('code written for the first release still compiles', () => {
  const files = readdirSync(path('.'), { recursive: true })
    .filter((name) => name.endsWith('.ts') && !name.endsWith('.test.ts'))
    .map(path);
  const { config } = ts.readConfigFile(path('../../tsconfig.json'), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, path('../..'));
  const program = ts.createProgram(files, options);
  const diagnostics = files.flatMap((file) => [
    ...program.getSyntacticDiagnostics(program.getSourceFile(file)),
    ...program.getSemanticDiagnostics(program.getSourceFile(file)),
  ]);
  expect(files).toHaveLength(27);
  expect(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options))).toBe('');
});
