import path from 'node:path';
import { KindRouter } from 'typedoc';
import { fileOf, isGuide } from './guides.js';

/** Addresses guides and code by their files, so that a new title breaks no bookmark. */
export class SiteRouter extends KindRouter {
  getIdealBaseName(page) {
    if (!page.isDocument()) return super.getIdealBaseName(page);
    const file = fileOf(page);
    if (!isGuide(page)) return `code/${file}`;
    const { dir, name } = path.posix.parse(file);
    return name === 'README' ? dir : `guides/${name.toLowerCase()}`;
  }
}
