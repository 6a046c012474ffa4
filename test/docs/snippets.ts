import MarkdownIt from 'markdown-it';
import { readBlocks } from '../../website/run/blocks.js';

export const markdown = new MarkdownIt({ html: true });

/** Finds a page's programs and excerpts. A snippet's `line` is that of its opening fence. */
export function readPage(file, text, report) {
  const programs = new Map();
  const excerpts = [];
  for (const block of readBlocks(markdown.parse(text, {}))) {
    const { line, from, extension, output } = block;
    const previous = programs.get(block.previous);
    if (from) excerpts.push({ file, line, from, code: block.code });
    else if (block.continues && !previous) report(file, line, 'There is no program to continue.');
    else {
      // Padding keeps the code on its line of the page, so errors need no translating.
      const head = previous?.code ?? '';
      const code = head + '\n'.repeat(line + 1 - head.split('\n').length) + block.code;
      programs.set(block, { file, line, extension, code, previous, output });
    }
  }
  return { programs: [...programs.values()], excerpts };
}

/** Finds the programs under `@example` tags in a source file's doc comments. */
export function readExamples(file, text, report) {
  const programs = [];
  for (const comment of text.matchAll(/\/\*\*[^]*?\*\//g)) {
    const body = comment[0].slice(3, -2).replace(/^[ \t]*\* ?/gm, '');
    for (const tag of body.matchAll(/^ *@example\b[^]*?(?=^ *@\w|(?![^]))/gm)) {
      const above = text.slice(0, comment.index) + body.slice(0, tag.index);
      const padding = above.replace(/[^\n]/g, '');
      const found = readPage(file, padding + tag[0], report).programs;
      if (found.length === 0) report(file, padding.length + 1, 'This @example has no ```ts block.');
      programs.push(...found.map((program) => ({ ...program, output: null })));
    }
  }
  return programs;
}
