import { PageEvent, ReflectionKind } from 'typedoc';
import { isHelper } from './helper-types.js';

/** What the guides call an object, and its type. */
const owners = { battle: 'Battle', Battle: 'Battle', ctx: 'Context' };

/** The export or the member that a piece of code names, as `defineRules` or `ctx.swap(a, b)` do. */
function targetOf(project, code) {
  const [, owner, name] = /^(?:(\w+)\.)?(\w+)(?:\(.*\))?$/.exec(code) ?? [];
  if (!name) return undefined;
  if (owner) return project.getChildByName(['roundkeeper', owners[owner], name]);
  // A plain word, such as `draw`, is as likely to be a field or a feat.
  if (!/[A-Z]/.test(name)) return undefined;
  const found = project
    .getChildrenByKind(ReflectionKind.Module)
    .flatMap((module) => module.getChildByName([name]) ?? [])
    .filter((each) => !isHelper(each));
  return found.length === 1 ? found[0] : undefined;
}

/** A markdown rule that links the first mention of an API name on each page to its entry in the reference. */
export function apiLinks(app) {
  let page;
  const linked = new Set();
  app.renderer.on(PageEvent.BEGIN, (begun) => {
    page = begun;
    linked.clear();
  });

  return ({ tokens, Token }) => {
    const { router } = app.renderer;
    tokens.forEach((block, index) => {
      if (block.type !== 'inline' || tokens[index - 1].type === 'heading_open') return;
      let inLink = false;
      block.children = block.children.flatMap((token) => {
        if (token.type.startsWith('link_')) inLink = token.type === 'link_open';
        if (inLink || token.type !== 'code_inline') return token;
        const target = targetOf(page.project, token.content);
        if (!target || target === page.model || linked.has(target)) return token;
        linked.add(target);
        const open = new Token('link_open', 'a', 1);
        open.attrSet('href', router.relativeUrl(page.model, target));
        return [open, token, new Token('link_close', 'a', -1)];
      });
    });
  };
}
