import path from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { readSource } from '../../scripts/compile.js';

test('no marked name meets its unmarked namesake', () => {
  const { project, texts } = readSource();
  expect(texts.get(path.join(project.options.rootDir, 'round/machine.ts'))).toContain('turns$');
  const host = ts.createCompilerHost(project.options);
  const { readFile } = host;
  host.readFile = (name) => texts.get(path.resolve(name)) ?? readFile(name);
  const program = ts.createProgram(project.fileNames, project.options, host);
  expect(ts.formatDiagnostics(program.getSemanticDiagnostics(), host)).toBe('');
});
