// Usage: npm run test:docs -- [page.md | source.ts | folder]...
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { checkPrograms } from './programs.js';
import { checkExcerpt, checkLinks } from './references.js';
import { readExamples, readPage } from './snippets.js';

const failures = new Set();
const report = (file, line, message) => void failures.add(`${file}:${line}: ${message}`);

function filesIn(target) {
  if (!existsSync(target)) {
    failures.add(`${target}: There is no such file or folder.`);
    return [];
  }
  if (!statSync(target).isDirectory()) return [target];
  return readdirSync(target, { recursive: true })
    .filter((name) => /\.(md|ts)$/.test(name))
    .map((name) => path.join(target, name));
}

const targets = process.argv.slice(2);
const examples = readdirSync('examples').map((name) => `examples/${name}/README.md`);
const everything = ['README.md', 'docs', 'src', ...examples.filter(existsSync)];
const files = (targets.length > 0 ? targets : everything).flatMap(filesIn);
const programs = [];
const excerpts = [];
for (const file of files) {
  const text = readFileSync(file, 'utf8');
  if (file.endsWith('.md')) {
    const page = readPage(file, text, report);
    // The tutorial's blocks are the files of one project, which test:package builds and plays.
    if (path.resolve(file) !== path.resolve('docs/tutorial.md')) programs.push(...page.programs);
    excerpts.push(...page.excerpts);
    checkLinks(file, text, report);
  } else {
    programs.push(...readExamples(file, text, report));
  }
}
for (const excerpt of excerpts) checkExcerpt(excerpt, report);
checkPrograms(programs, report);

for (const failure of failures) console.error(`${failure}\n`);
console.log(
  `Files: ${files.length}, programs: ${programs.length}, excerpts: ${excerpts.length}, failures: ${failures.size}`,
);
if (failures.size > 0) process.exitCode = 1;
