import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import MarkdownIt from 'markdown-it';

/** The groups of pages in the table under the README's "Manual" heading, a group to a row. */
export function readContents(readme) {
  const tokens = new MarkdownIt().parse(readme.split(/^## Manual\s*$/m)[1] ?? '', {});
  const groups = [];
  const body = tokens.slice(
    tokens.findIndex(({ type }) => type === 'tbody_open'),
    tokens.findIndex(({ type }) => type === 'tbody_close'),
  );
  for (const token of body) {
    if (token.type === 'tr_open') groups.push({ title: undefined, pages: [] });
    if (token.type !== 'inline') continue;
    const group = groups.at(-1);
    group.title ??= token.content;
    group.pages.push(...pagesIn(token.children));
  }
  return groups;
}

function pagesIn(cell) {
  const pages = [];
  let page;
  for (const token of cell) {
    if (token.type === 'link_open') {
      page = { label: '', file: path.posix.normalize(token.attrGet('href')) };
      if (page.file.endsWith('.md')) pages.push(page);
    } else if (token.type === 'link_close') page = undefined;
    else if (page) page.label += token.content;
  }
  return pages;
}

/** What is wrong with the table: a page that it lacks, repeats or only imagines. */
export function faultsOf(groups, root) {
  if (groups.length === 0) return ['README.md has no table of pages under "## Manual".'];
  const listed = groups.flatMap(({ pages }) => pages.map(({ file }) => file));
  const written = readdirSync(path.join(root, 'docs'), { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => path.posix.join('docs', ...name.split(path.sep)));
  const examples = readdirSync(path.join(root, 'examples'))
    .map((name) => `examples/${name}/README.md`)
    .filter((file) => existsSync(path.join(root, file)));
  return [
    ...[...written, ...examples]
      .filter((file) => !listed.includes(file))
      .map((file) => `${file} is missing from the table of pages in README.md.`),
    ...listed
      .filter((file, index) => listed.indexOf(file) !== index)
      .map((file) => `${file} is in the table of pages in README.md twice.`),
    ...listed
      .filter((file) => !existsSync(path.join(root, file)))
      .map((file) => `${file} is in the table of pages in README.md, but there is no such file.`),
  ];
}
