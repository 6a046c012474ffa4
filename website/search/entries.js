import path from 'node:path';
import MarkdownIt from 'markdown-it';
import { Comment, ReflectionKind } from 'typedoc';
import { isHelper } from '../helper-types.js';

const markdown = new MarkdownIt({ html: true });

const plain = (inline) =>
  inline.children
    .map(({ type, content }) =>
      type === 'softbreak' ? ' ' : type === 'html_inline' ? '' : content,
    )
    .join('');

/**
 * An entry for each section of the guides. Its `cited` is what other guides say as they link to it,
 * since they often put it in other words.
 */
export function guideEntries(guides) {
  const sections = new Map(guides.flatMap(sectionsOf));
  for (const guide of guides) {
    for (const [place, words] of citationsIn(guide)) {
      if (sections.has(place)) sections.get(place).cited += `${words} `;
    }
  }
  return [...sections.values()];
}

/** Each section, by what a link to it names. `anchors` are those of the headings, in order. */
function sectionsOf({ file, name, text, url, anchors }) {
  const sections = [];
  const tokens = markdown.parse(text, {});
  tokens.forEach((token, index) => {
    const entry = sections.at(-1)?.[1];
    if (token.type === 'fence') entry.code += token.content;
    if (token.type === 'tr_close') entry.text += '· ';
    if (token.type !== 'inline') return;
    if (tokens[index - 1].type !== 'heading_open') entry.text += `${plain(token)} `;
    else {
      const [parent, anchor] = entry ? [name, anchors[sections.length]] : [undefined, ''];
      const words = { title: plain(token), text: '', code: '', cited: '' };
      sections.push([file + anchor, { parent, url: url + anchor, ...words }]);
    }
  });
  return sections;
}

/** Where each link to another file leads, with its label, and the first cell of its row if it is in a table. */
function citationsIn({ file, text }) {
  const citations = [];
  let subject = '';
  const tokens = markdown.parse(text, {});
  tokens.forEach((token, index) => {
    if (token.type === 'tr_open') subject = plain(tokens[index + 2]);
    if (token.type === 'tr_close') subject = '';
    token.children?.forEach((child, at) => {
      if (child.type !== 'link_open') return;
      const place = path.posix.join(path.posix.dirname(file), child.attrGet('href'));
      citations.push([place, `${subject} ${token.children[at + 1].content}`]);
    });
  });
  return citations;
}

/** An entry for each export, and for each member of one that is not inherited. */
export function apiEntries(router) {
  const isListed = (each) =>
    each.isDeclaration() &&
    !each.flags.isInherited &&
    !isHelper(each) &&
    !each.kindOf([ReflectionKind.Constructor, ReflectionKind.Reference]) &&
    !each.name.startsWith('__') &&
    (router.hasOwnDocument(each) || router.hasOwnDocument(each.parent));
  return router
    .getLinkTargets()
    .filter(isListed)
    .map((each) => {
      const { comment } = [each, ...each.getAllSignatures()].find((one) => one.comment) ?? {};
      const summary = Comment.combineDisplayParts(comment?.summary).replace(/{@link (.*?)}/g, '$1');
      return {
        parent: each.parent.isProject() ? undefined : each.parent.name,
        title: each.name,
        url: router.getFullUrl(each),
        text: markdown
          .parse(summary, {})
          .filter(({ type }) => type === 'inline')
          .map(plain)
          .join(' '),
        api: true,
      };
    });
}
