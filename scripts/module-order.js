// A bundler lays modules out as it first meets them, which scatters each folder. With a folder's files
// side by side, gzip finds more to share, so the main entry point names its modules in that order.
import path from 'node:path';

/**
 * Folders, and a few files that share more with another folder. What is not listed comes last, and a
 * module still follows those that it imports. So any list is correct, and only the size depends on it.
 */
const ORDER = `lists model random turns data input/listed piles order planning
  format/check-links rules format round/side/secret-decks round/core/effects round/core/actions
  round/core round/core/planning round/core/turns round/features round/core/effects/hooks
  round/core/requests round/copy round/features/waits round round/features/notices
  round/features/fog round/context round/side round/inputs view history input session
  history/timeline`.split(/\s+/);

const IMPORTS = /^(?:import|export) (?!type )[^;]*? from '(\..*)\.js';/gm;

/** Imports of nothing from every module that `entry` loads in any case. `texts` are the sources, by path. */
export function importsInOrder(entry, texts) {
  const files = new Set();
  function visit(file) {
    for (const [, specifier] of texts.get(file).matchAll(IMPORTS)) {
      const next = path.resolve(file, '..', `${specifier}.ts`);
      if (!files.has(next)) visit(next);
      files.add(next);
    }
  }
  visit(entry);
  const place = (name) => ORDER.indexOf(name) + 1;
  const rank = (name) => place(name) || place(path.posix.dirname(name)) || ORDER.length + 1;
  return [...files]
    .map((file) =>
      path.relative(path.dirname(entry), file).replaceAll(path.sep, '/').replace(/\.ts$/, ''),
    )
    .sort((a, b) => rank(a) - rank(b))
    .map((name) => `import {} from './${name}.js';`)
    .join('');
}
