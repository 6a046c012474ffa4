import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { markdown } from './snippets.js';

/** It is not in git. `npm pack` writes it there, and the site offers it. */
const TARBALL = `${manifest.name}-${manifest.version}.tgz`;

/** An excerpt must be whole consecutive lines of its file, at any indentation. */
export function checkExcerpt({ file, line, from, code }, report) {
  if (!/^(examples|test)\//.test(path.posix.normalize(from)) || !existsSync(from)) {
    return report(file, line, `${from} is not a file under examples/ or test/.`);
  }
  const wanted = code.trimEnd().split('\n');
  const text = dedent(wanted);
  const lines = readFileSync(from, 'utf8').split(/\r?\n/);
  if (!text || !lines.some((_, at) => dedent(lines.slice(at, at + wanted.length)) === text)) {
    report(file, line, `This excerpt is not in ${from}. Copy it again.`);
  }
}

/** Relative links must lead to a file, and to a heading in it if they name one. */
export function checkLinks(file, text, report) {
  let line = 1;
  for (const block of markdown.parse(text, {})) {
    // Table cells have no position of their own, but their rows do.
    if (block.map) line = block.map[0] + 1;
    for (const token of block.children ?? []) {
      if (token.type.endsWith('break')) line++;
      const link = token.attrGet('href') ?? token.attrGet('src');
      if (!link || /^([a-z][a-z\d+.-]*:|\/\/)/i.test(link)) continue;
      const [name, anchor] = link.split('#').map(decodeURIComponent);
      const target = name ? path.join(path.dirname(file), name) : file;
      if (target === TARBALL) continue;
      if (!existsSync(target)) report(file, line, `The link to ${link} leads to no file.`);
      else if (anchor && target.endsWith('.md') && !anchorsOf(target).has(anchor)) {
        report(file, line, `The link to ${link} leads to no heading.`);
      }
    }
  }
}

function dedent(lines) {
  const indent = Math.min(...lines.map((line) => line.search(/\S/)).filter((at) => at >= 0));
  return lines.map((line) => line.slice(indent).trimEnd()).join('\n');
}

/** The anchors that GitHub gives a page's headings. */
function anchorsOf(file) {
  const anchors = new Set();
  const tokens = markdown.parse(readFileSync(file, 'utf8'), {});
  tokens.forEach((token, index) => {
    if (token.type !== 'heading_open') return;
    const title = tokens[index + 1].children.map((child) => child.content).join('');
    const slug = title
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-');
    let anchor = slug;
    for (let repeat = 1; anchors.has(anchor); repeat++) anchor = `${slug}-${repeat}`;
    anchors.add(anchor);
  });
  return anchors;
}
