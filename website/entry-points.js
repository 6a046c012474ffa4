import { Converter, ReflectionKind } from 'typedoc';
import manifest from '../package.json' with { type: 'json' };

/** Fails on an entry point of the package that has no page under the name that it is imported by. */
export function checkEntryPoints(app) {
  app.converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => {
    const modules = project.getChildrenByKind(ReflectionKind.Module);
    for (const subpath of Object.keys(manifest.exports)) {
      const name = manifest.name + subpath.slice(1);
      if (!name.endsWith('.json') && !modules.some((module) => module.name === name)) {
        app.logger.error(`"${name}" has no page. Add it to typedoc.json, with "@module ${name}".`);
      }
    }
  });
}
