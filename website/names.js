import { Converter, ReflectionKind } from 'typedoc';
import manifest from '../package.json' with { type: 'json' };

/** Names modules as they are imported, and fails on an entry point that has no page. */
export function nameModules(app) {
  app.converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => {
    const modules = project.getChildrenByKind(ReflectionKind.Module);
    for (const module of modules) {
      if (module.name === 'index') module.name = manifest.name;
      else if (!module.name.startsWith(manifest.name)) {
        module.name = `${manifest.name}/${module.name}`;
      }
    }
    for (const subpath of Object.keys(manifest.exports)) {
      const name = manifest.name + subpath.slice(1);
      if (!name.endsWith('.json') && !modules.some((module) => module.name === name)) {
        app.logger.error(`"${name}" is exported but not documented. Add it to typedoc.json.`);
      }
    }
  });
}
