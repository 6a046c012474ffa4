import { exec } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { Converter, normalizePath, RendererEvent } from 'typedoc';
import manifest from '../package.json' with { type: 'json' };

export const { version } = manifest;

/** Its name at the root of the site, and at the root of a clone after `npm pack`. */
export const tarball = `${manifest.name}-${version}.tgz`;

/** Packs the library into the site, and has the pages' links to the tarball lead there. */
export function addTarball(app) {
  const file = normalizePath(path.resolve(tarball));
  let target;

  // TypeDoc would warn that the file is missing, or else copy one that was packed long ago.
  app.converter.on(Converter.EVENT_BEGIN, ({ project }) => {
    const { files } = project;
    files.registerReflectionPath(file, project);
    ({ target } = files.registerAbsolute(file));
    const register = files.register.bind(files);
    files.register = (page, link) => {
      if (!link.endsWith('.tgz')) return register(page, link);
      const fault = faultOfLink(page, link);
      if (fault) app.logger.error(fault);
      return { target };
    };
  });

  app.renderer.on(RendererEvent.BEGIN, ({ project, outputDirectory }) => {
    const { router } = app.renderer;
    for (const page of [project, ...project.documents]) {
      const text = router.baseRelativeUrl(page, tarball);
      for (const part of page.readme ?? page.content) {
        const isLink = part.kind === 'relative-link' && part.target === target;
        if (isLink) Object.assign(part, { kind: 'text', text });
      }
    }
    // Packing empties and fills `dist`, so it ends before anything is bundled.
    const env = { ...process.env, npm_config_pack_destination: path.resolve(outputDirectory) };
    app.renderer.preRenderAsyncJobs.push(() => promisify(exec)('npm pack', { env }));
  });
}

/** What is wrong with a page's link to a tarball, if anything. */
export function faultOfLink(page, link) {
  const wanted = path.relative(path.dirname(page), tarball).replaceAll(path.sep, '/');
  if (path.posix.normalize(link) === wanted) return undefined;
  return `${path.relative('.', page)} links to ${link}, but version ${version} is packed as ${wanted}.`;
}
