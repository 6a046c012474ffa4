// The TypeDoc plugin that makes the site.
import { readFileSync } from 'node:fs';
import { addCodePages } from './code-pages.js';
import { readContents } from './contents.js';
import { checkEntryPoints } from './entry-points.js';
import { addGames } from './games.js';
import { addGuides } from './guides.js';
import { markHelperTypes } from './helper-types.js';
import { extendMarkdown } from './markdown.js';
import { keepOldAddresses } from './old-addresses.js';
import { shareReferenceTables } from './reference-tables.js';
import { SiteRouter } from './router.js';
import { addRun } from './run/plugin.js';
import { addSearch } from './search/build.js';
import { addTarball } from './tarball.js';
import { themeFor } from './theme.js';

export function load(app) {
  const contents = readContents(readFileSync('README.md', 'utf8'));
  checkEntryPoints(app);
  markHelperTypes(app);
  addTarball(app);
  addGuides(app, contents);
  keepOldAddresses(app);
  addCodePages(app);
  shareReferenceTables(app);
  extendMarkdown(app);
  addRun(app);
  addSearch(app);
  addGames(app);
  app.renderer.defineRouter('site', SiteRouter);
  app.renderer.defineTheme('site', themeFor(contents));
}
