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

/** An entry for each section of a guide. `anchors` are those of its headings, in order. */
export function guideEntries(guide, url, anchors) {
  const entries = [];
  const tokens = markdown.parse(guide.content.map((part) => part.text).join(''), {});
  tokens.forEach((token, index) => {
    const entry = entries.at(-1);
    if (token.type === 'fence') entry.code += token.content;
    if (token.type === 'tr_close') entry.text += '· ';
    if (token.type !== 'inline') return;
    if (tokens[index - 1].type !== 'heading_open') entry.text += `${plain(token)} `;
    else {
      const place = entry ? { parent: guide.name, url: url + anchors[entries.length] } : { url };
      entries.push({ ...place, title: plain(token), text: '', code: '' });
    }
  });
  return entries;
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
