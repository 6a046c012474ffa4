import { apiLinks } from './api-links.js';

/** Adds the site's rules to TypeDoc's markdown parser. */
export function extendMarkdown(app) {
  const rules = { codeInHeadings, markTables, apiLinks: apiLinks(app) };
  app.on('bootstrapEnd', () => {
    app.options.setValue('markdownItLoader', ({ core }) => {
      for (const [name, rule] of Object.entries(rules)) core.ruler.push(name, rule);
    });
  });
}

/** TypeDoc leaves code out of a heading's anchor and of "On this page", unless it holds text. */
function codeInHeadings({ tokens, Token }) {
  tokens.forEach((token, index) => {
    if (token.type !== 'heading_open') return;
    for (const code of tokens[index + 1].children.filter(({ type }) => type === 'code_inline')) {
      code.children = [Object.assign(new Token('text', '', 0), { content: code.content })];
    }
  });
}

/** Marks the tables of prose, and names their cells, so that a phone can stack them: see site.css. */
function markTables({ tokens }) {
  let table, names, column;
  tokens.forEach((token, index) => {
    const text = () => tokens[index + 1].children.map(({ content }) => content).join('');
    if (token.type === 'table_open') [table, names] = [token, []];
    if (token.type === 'tr_open') column = 0;
    if (token.type === 'th_open') names.push(text());
    if (token.type !== 'td_open') return;
    const name = names[column++];
    if (name) token.attrSet('data-column', name);
    if (text().length <= 50) return;
    token.attrSet('class', 'sentence');
    table.attrSet('class', 'prose');
  });
}
