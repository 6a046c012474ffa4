export const whole = (value) => Math.round(value).toLocaleString('en-US');
export const figure = (value) => (Math.abs(value) >= 100 ? whole(value) : value.toPrecision(3));
export const times = (value) => `${figure(value)}×`;
export const verdict = (met) => (met ? 'met' : '**missed**');

export function heading(title, text) {
  console.log(`\n## ${title}\n\n${text}`);
}

export function table(head, rows) {
  const lines = [head, head.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`);
  console.log(`\n${lines.join('\n')}`);
}

/** The table as docs/performance.md has it, and then its last `count` columns, which judge it. */
export function judgedTable(head, rows, count) {
  const figures = (row) => row.slice(0, -count);
  const verdicts = (row) => [row[0], ...row.slice(-count)];
  for (const part of [figures, verdicts]) table(part(head), rows.map(part));
}
