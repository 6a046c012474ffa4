import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import ts from 'typescript';

const TIMEOUT_MS = 30_000;

/** Type-checks all programs at once, then runs each and compares its output. */
export function checkPrograms(programs, report) {
  if (programs.length === 0) return;
  // Inside the checkout, so that programs find its node_modules.
  mkdirSync('.cache', { recursive: true });
  const folder = mkdtempSync(path.resolve('.cache/docs-'));
  try {
    const printed = new Map();
    for (const { program, script } of compile(programs, folder, report)) {
      // The failure of an earlier part has been reported already.
      if (program.previous && !printed.has(program.previous)) continue;
      const stdout = run(program, script, report);
      if (stdout === undefined) continue;
      printed.set(program, stdout);
      if (program.output) compare(program, stdout, printed.get(program.previous) ?? '', report);
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Emits the programs with the library beside them, and returns those free of type errors. */
function compile(programs, folder, report) {
  const outDir = path.join(folder, 'out');
  const files = programs.map(({ code, extension }, index) => {
    const file = path.join(folder, `snippet-${index}.${extension}`);
    writeFileSync(file, code);
    return file;
  });
  const { config } = ts.readConfigFile('tsconfig.json', ts.sys.readFile);
  const compiler = ts.createProgram(files, {
    ...ts.parseJsonConfigFileContent(config, ts.sys, process.cwd()).options,
    allowJs: true,
    checkJs: true,
    jsx: ts.JsxEmit.ReactJSX,
    moduleDetection: ts.ModuleDetectionKind.Force,
    noEmit: false,
    inlineSourceMap: true,
    rootDir: process.cwd(),
    outDir,
  });
  compiler.emit();
  // Node resolves 'roundkeeper' through the nearest manifest of that name.
  const manifest = readFileSync('package.json', 'utf8').replaceAll('./dist/', './src/');
  writeFileSync(path.join(outDir, 'package.json'), manifest);

  return programs.flatMap((program, index) => {
    const source = compiler.getSourceFile(files[index]);
    const errors = [
      ...compiler.getSyntacticDiagnostics(source),
      ...compiler.getSemanticDiagnostics(source),
    ];
    for (const { start, messageText } of errors) {
      const { line } = source.getLineAndCharacterOfPosition(start);
      report(program.file, line + 1, ts.flattenDiagnosticMessageText(messageText, '\n'));
    }
    const script = path.join(outDir, path.relative('.', folder), `snippet-${index}.js`);
    return errors.length > 0 ? [] : [{ program, script }];
  });
}

function run({ file, line }, script, report) {
  const { status, error, stdout, stderr } = spawnSync(
    process.execPath,
    ['--enable-source-maps', script],
    {
      cwd: path.dirname(script),
      encoding: 'utf8',
      timeout: TIMEOUT_MS,
      killSignal: 'SIGKILL',
      env: { ...process.env, FORCE_COLOR: '0' },
    },
  );
  if (status === 0 && !error) return stdout;
  const trace = stderr.replace(/[^\s(]*snippet-\d+\.\w+/g, () => file).trim();
  if (error?.code === 'ETIMEDOUT') report(file, line, `Still running after ${TIMEOUT_MS} ms.`);
  else if (status === 13) report(file, line, 'The program awaits a promise that never settles.');
  else report(file, line, `The program failed:\n${error?.message ?? trace}`);
}

function compare({ file, output }, stdout, earlier, report) {
  if (!stdout.startsWith(earlier)) {
    return report(file, output.line, 'The earlier parts printed something else this time.');
  }
  const fresh = stdout.slice(earlier.length);
  if (fresh !== output.text) {
    report(file, output.line, `The output differs. The program printed:\n${fresh || '(nothing)'}`);
  }
}
