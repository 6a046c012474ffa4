// The other files here are code that compiled against commit 10b7ffa, with copies of its examples.
// They stand for users' code, so a failure is a fault in src: they never change.
import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { playWithOwnKeys } from './own-keys.js';

const path = (name) => fileURLToPath(new URL(name, import.meta.url));

test('code written for the second release still compiles', () => {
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
  expect(files).toHaveLength(55);
  expect(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options))).toBe('');
});

test("a game's own keys mean nothing to the library", () => {
  expect(playWithOwnKeys()).toEqual(['costs 1, leaves 1', 'gold', 'frost']);
});
