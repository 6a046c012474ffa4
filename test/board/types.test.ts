import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { expect, it } from 'vitest';

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

it('infers the type of the pieces from the legend', () => {
  const fixture = path('types.fixture.ts');
  const program = ts.createProgram([fixture], {
    strict: true,
    noUncheckedIndexedAccess: true,
    module: ts.ModuleKind.NodeNext,
    lib: ['lib.es2023.d.ts'],
    types: [],
    paths: { 'roundkeeper/board': [path('../../src/board/index.ts')] },
  });
  const problems = program.getSemanticDiagnostics(program.getSourceFile(fixture));
  expect(ts.formatDiagnostics(problems, ts.createCompilerHost({}))).toBe('');
});
