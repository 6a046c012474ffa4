import { readFileSync } from 'node:fs';
import path from 'node:path';
import { Converter, DocumentReflection } from 'typedoc';
import { fileOf } from './guides.js';

const languages = {
  '.ts': 'ts',
  '.tsx': 'tsx',
  '.js': 'js',
  '.mjs': 'js',
  '.cjs': 'js',
  '.json': 'json',
  '.html': 'html',
  '.css': 'css',
};

/** Makes a highlighted page of each source file that is linked to. TypeDoc would only copy it. */
export function addCodePages(app) {
  const add = ({ project }) => {
    for (const file of project.files.getMediaPaths()) {
      const language = languages[path.extname(file)];
      if (!language) continue;
      const page = new DocumentReflection('', project, [], {});
      project.addChild(page);
      project.registerReflection(page, undefined, file);
      page.name = fileOf(page);
      // Longer than any fence that the file's own comments hold.
      const fence = '`'.repeat(8);
      page.content = [
        { kind: 'text', text: `# \`${page.name}\`\n\n` },
        { kind: 'code', text: `${fence}${language}\n${readFileSync(file, 'utf8')}\n${fence}` },
      ];
    }
  };
  // Last, as the README's links are read at this event too.
  app.converter.on(Converter.EVENT_RESOLVE_BEGIN, add, -1000);
}
