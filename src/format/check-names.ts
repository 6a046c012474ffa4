import { fault, fields, is, type Shape } from '../data/shape.js';
import { suggest } from '../model/errors.js';
import { show } from '../random/show.js';
import type { NameKind } from '../rules/renames.js';
import { namesIn, type Rulebook } from '../rules/rulebook.js';

export const anAmount = /* @__PURE__ */ is(
  'a number, 0 or more',
  (value) => typeof value === 'number' && value >= 0,
);

/** A shape for each kind of name, and one for amounts by resource. */
export type NameShapes = Record<Exclude<NameKind, 'prompts'> | 'amounts', Shape>;

/** Names that these rules have, in data of version `from`. The error says what to add for one that they lack. */
export function nameShapes(rules: Rulebook, from: unknown): NameShapes {
  const all = namesIn(rules);
  const isPatched = from !== rules.version;
  const version = rules.version + Number(!isPatched);
  const shapeOf = (kind: keyof typeof all): Shape => {
    const known = new Set<unknown>(all[kind]);
    return (name, path) => {
      if (known.has(name)) return;
      const add = `${isPatched ? '' : `version: ${version} and `}renamed: { ${version}: { ${kind}: { ${show(name)}: "its new name" } } }`;
      const advice =
        typeof name === 'string'
          ? ` If it was renamed, give the rules ${add}, or null if it was removed.`
          : '';
      fault(
        path,
        `is ${show(name)}, which is no ${kind.slice(0, -1)} of these rules. ${suggest(name, all[kind])}${advice}`,
      );
    };
  };
  const resources = shapeOf('resources');
  const amounts = fields<object>({}, (given, path) => {
    for (const [name, value] of Object.entries(given)) {
      resources(name, `${path}.${name}`);
      anAmount(value, `${path}.${name}`);
    }
  });
  return {
    feats: shapeOf('feats'),
    effects: shapeOf('effects'),
    stages: shapeOf('stages'),
    resources,
    amounts,
  };
}
