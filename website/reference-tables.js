import { readFileSync } from 'node:fs';
import path from 'node:path';
import { Converter, MinimalSourceFile, normalizePath } from 'typedoc';

const guide = 'docs/reference.md';

/** Shows the guide's tables of refusals and events on their types' pages, so each is written once. */
export function shareReferenceTables(app) {
  app.converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => {
    const text = readFileSync(guide, 'utf8').replaceAll('\r', '');

    /** Adds to a type's comment the table whose first column has this heading. */
    function show(name, heading) {
      const type = project.getChildByName(['roundkeeper', name]);
      const [table = ''] = new RegExp(`^\\| ${heading} .*\\n(\\|.*\\n?)+`, 'm').exec(text) ?? [];
      if (!table)
        app.logger.error(`${name} needs a table in ${guide} that begins with ${heading}.`);
      // A link to a heading means one of the guide's, not of the page that it is moved to.
      const moved = table.replaceAll('](#', `](${path.basename(guide)}#`);
      const source = new MinimalSourceFile(moved, normalizePath(path.resolve(guide)));
      const { content } = app.converter.parseRawComment(source, project.files);
      type.comment.summary.push({ kind: 'text', text: '\n\n' }, ...content);
      return { type, rows: table.split('\n').slice(2) };
    }

    show('BattleEvent', '`type`');
    const { type, rows } = show('RefusalCode', '`code`');
    const declared = type.type.types.map(({ value }) => value);
    const explained = rows.flatMap((row) => /^\| `(\w+)`/.exec(row)?.[1] ?? []);
    for (const code of new Set([...declared, ...explained])) {
      if (declared.includes(code) && explained.includes(code)) continue;
      app.logger.error(`"${code}" must be both a RefusalCode and in the table in ${guide}.`);
    }
  });
}
