import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { RendererEvent } from 'typedoc';

/** Addresses that a release had, and where their text is now. */
export const moved = {
  'guides/squad.html': 'examples/squad.html',
  'guides/rescue.html': 'examples/rescue.html',
  'guides/online-example.html': 'examples/online.html',
  'guides/vue.html': 'guides/react.html#vue',
  'guides/jest.html': 'guides/setups.html#jest',
  'guides/no-bundler.html': 'guides/setups.html#a-page-with-no-bundler',
  'code/examples/d20/README.md.html': 'examples/d20.html',
  'code/examples/card-crawl/README.md.html': 'examples/card-crawl.html',
};

/** Leaves a page at each old address that leads on, to the same section if one was named. */
export function keepOldAddresses({ renderer }) {
  renderer.on(RendererEvent.END, ({ outputDirectory }) => {
    for (const [old, present] of Object.entries(moved)) {
      const address = path.posix.relative(path.posix.dirname(old), present);
      const file = path.join(outputDirectory, old);
      mkdirSync(path.dirname(file), { recursive: true });
      writeFileSync(
        file,
        `<!doctype html>
<html lang="en">
<title>Moved</title>
<link rel="icon" href="data:,">
<h1>This page has <a href="${address}">moved</a></h1>
<script>location.replace(new URL(location.hash || document.links[0], document.links[0]))</script>
`,
      );
    }
  });
}
