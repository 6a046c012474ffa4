import { ancestor } from 'acorn-walk';

/** The global through which a program's code calls the runner. */
export const HOOKS = '__snippet';

/** What may give a battle, or an object that has one as `battle`. The hook looks at the result. */
const MAKERS = ['Battle', 'load', 'replay', 'fork', 'rig', 'reopenTable'];

/**
 * The edits that show the runner each battle that a script makes. Noting them in the library would
 * also catch the thousands that bots and checks make. `siteOf` numbers a place that makes one.
 */
export function noteBattles(tree, siteOf) {
  const edits = [];
  const imported = new Map(
    tree.body
      .flatMap((node) => (node.type === 'ImportDeclaration' ? node.specifiers : []))
      .map(({ local, imported }) => [local.name, imported?.name]),
  );
  const wrap = (node, _, path) => {
    const { callee } = node;
    const maker = callee.property?.name ?? imported.get(callee.name);
    // Brackets in the middle of `a?.fork().b` would change what it means.
    if (!MAKERS.includes(maker) || (path.at(-2).object === node && callee.optional)) return;
    const site = siteOf(node.loc.start.line, path.at(-2).id?.name ?? maker);
    edits.push(insert(node.start, `${HOOKS}.made(${site}, `, 3), insert(node.end, ')', 0));
  };
  ancestor(tree, { NewExpression: wrap, CallExpression: wrap });
  return edits;
}

/** The edits that let the runner break out of any loop, where there is no worker to end. */
export function guardLoops(tree) {
  const edits = [];
  const guard = ({ body }) =>
    edits.push(insert(body.start, `{ ${HOOKS}.loop(); `, 2), insert(body.end, ' }', 1));
  const loops = ['While', 'DoWhile', 'For', 'ForIn', 'ForOf'];
  ancestor(tree, Object.fromEntries(loops.map((loop) => [`${loop}Statement`, guard])));
  return edits;
}

/** At one place, the lower `rank` comes first: a call ends, a body ends, a body begins, a call begins. */
const insert = (at, text, rank) => ({ start: at, end: at, text, rank });

/** No edit adds a line, so errors keep theirs. */
export const applyEdits = (code, edits) =>
  edits
    .toSorted((a, b) => b.start - a.start || b.rank - a.rank)
    .reduce((sofar, { start, end, text }) => sofar.slice(0, start) + text + sofar.slice(end), code);
