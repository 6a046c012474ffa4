import { Comment, CommentTag, Converter, makeRecursiveVisitor, ReflectionKind } from 'typedoc';

export const HELPERS = 'Helper types';

const helpers = new WeakSet();

/** Whether a declaration is, or is part of, a type that signatures name but no entry point exports. */
export const isHelper = (each) => Boolean(each) && (helpers.has(each) || isHelper(each.parent));

const textOf = (text) => [{ kind: 'text', text }];

/**
 * typedoc-plugin-missing-exports gives a page to every type that is named, even by a private member,
 * and they look like exports. This keeps those that a reader can come across, and marks them.
 */
export function markHelperTypes({ converter }) {
  const declarations = (project) =>
    project.getChildrenByKind(ReflectionKind.Module).flatMap(({ children }) => children);
  let exported;
  const noteExports = ({ project }) => (exported = new Set(declarations(project)));
  const sift = ({ project }) => {
    const named = namedBy(exported);
    for (const each of declarations(project).filter((one) => !exported.has(one))) {
      if (named.has(each)) mark(each);
      else project.removeReflection(each);
    }
  };
  // Before that plugin, and after TypeDoc has removed what is private.
  converter.on(Converter.EVENT_RESOLVE_BEGIN, noteExports, Infinity);
  converter.on(Converter.EVENT_RESOLVE_BEGIN, sift, -500);
  converter.on(Converter.EVENT_RESOLVE_END, excuseMembers, -500);
}

/** All that these declarations hold or name, and all that those do in turn. */
function namedBy(declarations) {
  const found = new Set(declarations);
  const add = (each) => void (each && found.add(each));
  const visitor = makeRecursiveVisitor({
    reference: ({ reflection }) => add(reflection),
    reflection: ({ declaration }) => add(declaration),
  });
  for (const each of found) {
    each.traverse(add);
    const types = [each.type, each.default, each.extendedTypes, each.implementedTypes];
    for (const type of types.flat()) type?.visit(visitor);
  }
  return found;
}

function mark(helper) {
  helpers.add(helper);
  const comment = (helper.comment ??= new Comment());
  const note = '**You cannot import this helper type.** It is here because signatures name it.';
  comment.summary.push(...textOf(`\n\n${note}`));
  comment.removeTags('@category');
  comment.blockTags.push(new CommentTag('@category', textOf(HELPERS)));
}

/** Only exports must have a comment on every member. TypeDoc's check is content with a blank one. */
function excuseMembers({ project }) {
  for (const each of project.getReflectionsByKind(ReflectionKind.SomeMember).filter(isHelper)) {
    each.comment ??= new Comment(textOf(' '));
  }
}
