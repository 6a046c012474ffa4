import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { IndexEvent, PageEvent, RendererEvent } from 'typedoc';
import { build } from 'vite';
import { fileOf, isGuide } from '../guides.js';
import { apiEntries, guideEntries } from './entries.js';

/**
 * Puts a search of our own behind TypeDoc's search box. TypeDoc's suits names only: it takes each
 * word as a substring, so "a" matches everything, and it leads to pages, never to their sections.
 */
export function addSearch({ renderer }) {
  const guides = [];
  renderer.on(IndexEvent.PREPARE_INDEX, (index) => (index.searchResults = []));
  renderer.on(PageEvent.END, ({ model, url, pageHeadings }) => {
    if (!isGuide(model)) return;
    const anchors = pageHeadings.map(({ link }) => link);
    const text = model.content.map((part) => part.text).join('');
    guides.push({ file: fileOf(model), name: model.name, text, url, anchors });
  });
  renderer.on(RendererEvent.BEGIN, ({ outputDirectory }) => {
    const assets = path.join(outputDirectory, 'assets');
    renderer.postRenderAsyncJobs.push(async () => {
      const entries = [...guideEntries(guides.splice(0)), ...apiEntries(renderer.router)];
      // A script, as a page that was opened from the disk cannot fetch.
      const script = `window.searchEntries = ${JSON.stringify(entries)};`;
      await writeFile(path.join(assets, 'search-entries.js'), script);
      await bundleBox(assets);
    });
  });
}

/** It takes the place of TypeDoc's index, which every page loads. */
const bundleBox = (outDir) =>
  build({
    configFile: false,
    logLevel: 'warn',
    build: {
      outDir,
      emptyOutDir: false,
      lib: {
        entry: fileURLToPath(new URL('box.js', import.meta.url)),
        formats: ['iife'],
        name: 'search',
        fileName: () => 'search.js',
      },
    },
  });
