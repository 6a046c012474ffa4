import path from 'node:path';
import { Converter } from 'typedoc';
import { faultsOf } from './contents.js';

/** Makes a page of each file in the README's table, and names it by its title. */
export function addGuides(app, contents) {
  app.on('bootstrapEnd', () => {
    for (const fault of faultsOf(contents, '.')) app.logger.error(fault);
    const files = contents.flatMap(({ pages }) => pages.map(({ file }) => file));
    app.options.setValue('projectDocuments', files);
  });
  app.converter.on(Converter.EVENT_CREATE_DOCUMENT, (_, guide) => {
    const text = guide.content.map((part) => part.text).join('');
    const title = /^# (.+)/.exec(text)?.[1].replaceAll('`', '');
    if (title) guide.name = title;
    else app.logger.error(`${fileOf(guide)} must begin with a "# Title".`);
  });
}

/** The file that a guide or a code page was made from, as a path from the repository's root. */
export const fileOf = (page) =>
  path.relative('.', page.project.files.getReflectionPath(page)).replaceAll(path.sep, '/');

/** A page of the manual: one in `docs`, or an example's README. */
export const isGuide = (page) => page.isDocument() && fileOf(page).endsWith('.md');
