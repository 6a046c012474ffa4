import MarkdownIt from 'markdown-it';

export const markdown = new MarkdownIt({ html: true });

const extensions = {
  ts: 'ts',
  typescript: 'ts',
  tsx: 'tsx',
  js: 'js',
  javascript: 'js',
  jsx: 'jsx',
};

/** Finds a page's programs and excerpts. A snippet's `line` is that of its opening fence. */
export function readPage(file, text, report) {
  const programs = [];
  const excerpts = [];
  const tokens = markdown.parse(text, {});
  tokens.forEach((token, index) => {
    const extension = token.type === 'fence' && extensions[languageOf(token)];
    if (!extension) return;
    const line = token.map[0] + 1;
    const before = tokens[index - 1];
    const marker = before?.type === 'html_block' ? before.content : '';

    const from = /<!--\s*from:\s*(\S+)\s*-->/.exec(marker)?.[1];
    if (from) return excerpts.push({ file, line, from, code: token.content });

    const continues = /<!--\s*continues\s*-->/.test(marker);
    const previous = continues ? programs.at(-1) : undefined;
    if (continues && !previous) return report(file, line, 'There is no program to continue.');

    // Padding keeps the code on its line of the page, so errors need no translating.
    const head = previous?.code ?? '';
    const code = head + '\n'.repeat(line + 1 - head.split('\n').length) + token.content;
    const next = tokens.slice(index + 1).find(({ type }) => type === 'fence');
    const output =
      next && languageOf(next) === 'text' ? { line: next.map[0] + 1, text: next.content } : null;
    programs.push({ file, line, extension, code, previous, output });
  });
  return { programs, excerpts };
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

function languageOf(fence) {
  return fence.info.trim().split(/\s/)[0].toLowerCase();
}
