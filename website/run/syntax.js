// Reads a script, both when the site is built and when a reader runs it.
import { parse } from 'acorn';
import { simple } from 'acorn-walk';
import { transform } from 'sucrase';

const transforms = { ts: ['typescript'], tsx: ['typescript', 'jsx'], js: [], jsx: ['jsx'] };

/** Every line stays where it was, so errors need no source map. */
export const stripTypes = (code, extension) =>
  transform(code, {
    transforms: transforms[extension],
    disableESTransforms: true,
    jsxRuntime: 'automatic',
    production: true,
  }).code;

/** Gives a script's JavaScript, its tree, and the nodes that import. A syntax error has `loc.line`. */
export function readScript(code, extension) {
  const text = stripTypes(code, extension);
  const tree = parse(text, { ecmaVersion: 'latest', sourceType: 'module', locations: true });
  const imports = [];
  const note = (node) => typeof node.source?.value === 'string' && imports.push(node);
  simple(tree, {
    ImportDeclaration: note,
    ImportExpression: note,
    ExportAllDeclaration: note,
    ExportNamedDeclaration: note,
  });
  return { text, tree, imports };
}

/** The file that an import such as './rules.js' means, among the names of a project's files. */
export function fileFor(specifier, importer, names) {
  if (!specifier.startsWith('.')) return undefined;
  const stem = (name) => name.replace(/\.[jt]sx?$/, '');
  const wanted = new URL(specifier, `file:///${importer ?? ''}`).pathname.slice(1);
  return names.find((name) => stem(name) === stem(wanted));
}
