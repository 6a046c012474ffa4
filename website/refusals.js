import { readFileSync } from 'node:fs';
import path from 'node:path';
import { Converter, MinimalSourceFile, normalizePath } from 'typedoc';

const guide = 'docs/reference.md';

/** The table that gives each refusal's meaning, and the codes in it. */
function readRefusals(text) {
  const [table = ''] = /^\| `code` .*\n(\|.*\n?)+/m.exec(text.replaceAll('\r', '')) ?? [];
  const rows = table.split('\n').slice(2);
  return { table, codes: rows.flatMap((row) => /^\| `(\w+)`/.exec(row)?.[1] ?? []) };
}

/** Shows the guide's table on the page of `RefusalCode`, and fails if the two have other codes. */
export function explainRefusals(app) {
  app.converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => {
    const type = project.getChildByName(['roundkeeper', 'RefusalCode']);
    const { table, codes } = readRefusals(readFileSync(guide, 'utf8'));
    const declared = type.type.types.map(({ value }) => value);
    for (const code of new Set([...declared, ...codes])) {
      if (declared.includes(code) && codes.includes(code)) continue;
      app.logger.error(
        `"${code}" must be both a RefusalCode and in the table of codes in ${guide}.`,
      );
    }
    // A link to a heading means one of the guide's, not of the page that it is moved to.
    const moved = table.replaceAll('](#', `](${path.basename(guide)}#`);
    const source = new MinimalSourceFile(moved, normalizePath(path.resolve(guide)));
    const { content } = app.converter.parseRawComment(source, project.files);
    type.comment.summary.push({ kind: 'text', text: '\n\n' }, ...content);
  });
}
