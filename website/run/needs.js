import { isBuiltin } from 'node:module';
import { simple } from 'acorn-walk';
import { fileFor, readScript } from './syntax.js';

/** What a worker lacks, and the packages and globals that give it away. */
const lacks = [
  {
    need: 'Node',
    packages: ['ws', 'happy-dom', 'vitest', 'vite', '@jest/globals'],
    globals: ['process', 'Buffer', 'require', 'module', 'setImmediate'],
  },
  {
    need: 'a page of its own',
    packages: ['phaser', 'react-dom'],
    globals: ['document', 'window', 'location', 'localStorage', 'requestAnimationFrame', 'Worker'],
  },
  { need: 'a server', packages: ['partysocket'], globals: ['WebSocket', 'fetch'] },
];

/** A block and those that it continues, first to last. */
export const partsOf = (block) => (block ? [...partsOf(block.previous), block] : []);

/**
 * What it takes to run one of a page's blocks: the `files` among the blocks above it and the
 * `packages` that it imports, directly or not. If it cannot run in a worker, `need` says why.
 */
export function needsOf(block, blocks) {
  const above = blocks.slice(0, blocks.indexOf(block)).filter(({ name }) => name);
  // A file that the page gives twice is the later one.
  const project = new Map(above.map((file) => [file.name, file]));
  const [scripts, packages, globals] = [new Set([block]), new Set(), new Set()];
  let isWhole = true;

  for (const script of scripts) {
    const code = partsOf(script).map((part) => part.code);
    const { tree, imports } = readScript(code.join(''), script.extension);
    for (const name of globalsIn(tree)) globals.add(name);
    for (const specifier of imports.map(({ source }) => source.value)) {
      const file = fileFor(specifier, script.name, [...project.keys()]);
      if (file) scripts.add(project.get(file));
      else if (specifier.startsWith('.')) isWhole = false;
      else packages.add(specifier);
    }
  }

  const isImported = (name) => [...packages].some((each) => `${each}/`.startsWith(`${name}/`));
  const lack = lacks.find(
    (each) => each.packages.some(isImported) || each.globals.some((name) => globals.has(name)),
  );
  const need = [...packages].some(isBuiltin) ? 'Node' : lack?.need;
  return {
    need: need ?? (isWhole ? undefined : 'other files'),
    files: [...scripts].slice(1),
    packages: [...packages],
  };
}

/** The names that a script uses and declares nowhere. */
function globalsIn(tree) {
  const [used, declared] = [new Set(), new Set()];
  simple(tree, {
    Identifier: ({ name }) => used.add(name),
    VariablePattern: ({ name }) => declared.add(name),
    ImportDeclaration: ({ specifiers }) =>
      specifiers.forEach(({ local }) => declared.add(local.name)),
  });
  return [...used].filter((name) => !declared.has(name));
}
