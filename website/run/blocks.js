// The one reading of a page's code blocks, for the site and for the checker in test/docs.

const extensions = {
  ts: 'ts',
  typescript: 'ts',
  tsx: 'tsx',
  js: 'js',
  javascript: 'js',
  jsx: 'jsx',
};

const languageOf = (fence) => fence?.info.trim().split(/\s/)[0].toLowerCase();

/**
 * Finds the scripts among markdown-it's tokens. Each has its `token`, its `code` and the `line` of
 * its opening fence. An excerpt has `from`. Any other may have:
 *
 * - `continues`, and `previous` if there is a program to continue;
 * - `name`, if it is a file of the page's project;
 * - `output`, which is what the page says that it prints.
 */
export function readBlocks(tokens) {
  const blocks = [];
  tokens.forEach((token, index) => {
    const extension = token.type === 'fence' && extensions[languageOf(token)];
    if (!extension) return;
    const block = { token, extension, line: token.map[0] + 1, code: token.content };
    const before = tokens[index - 1];
    const marker = before?.type === 'html_block' ? before.content : '';

    const from = /<!--\s*from:\s*(\S+)\s*-->/.exec(marker)?.[1];
    if (from) return blocks.push({ ...block, from });

    const continues = /<!--\s*continues\s*-->/.test(marker);
    const previous = continues ? blocks.findLast((each) => !each.from) : undefined;
    const paragraph = before?.type === 'paragraph_close' ? tokens[index - 2].content : '';
    const name = /(?:Create|Replace)\s`([^`]+)`:$/.exec(paragraph)?.[1];
    const output = outputIn(tokens.slice(index + 1), name);
    blocks.push({ ...block, continues, previous, name, output });
  });
  return blocks;
}

/** The next block, if it is text. The command that runs a file may come between. */
function outputIn(tokens, name) {
  const [first, second] = tokens.filter(({ type }) => type === 'fence');
  const isCommand = languageOf(first) === 'sh' && first.content.trim().endsWith(` ${name}`);
  const fence = isCommand ? second : first;
  return languageOf(fence) === 'text' ? { line: fence.map[0] + 1, text: fence.content } : null;
}
