// Usage: node test/bench/sections/cliffs.js [word], to time only the cases whose label has the word.
import { CASES } from '../cliff-cases.js';
import { interleave, median, QUICK, ratio } from '../measure.js';
import { figure, heading, table, times, verdict, whole } from '../report.js';

const TARGET = 15;
const word = process.argv.slice(2).find((arg) => !arg.startsWith('--')) ?? '';

const rows = [];
for (const [label, usualSize, create] of CASES) {
  if (!label.includes(word)) continue;
  const size = QUICK ? 10 : usualSize;
  const [small, large] = await interleave([size, 10 * size].map((each) => ({ run: create(each) })));
  const growth = ratio(large, small);
  const millis = [small, large].map((samples) => figure(median(samples)));
  rows.push([label, whole(size), ...millis, times(growth), verdict(growth <= TARGET)]);
}

heading('Cliffs', 'Milliseconds for a piece of work at a size, and at ten times that size.');
table(['work', 'size', 'ms', 'at ten times, ms', 'median ratio', `at most ${TARGET}×`], rows);
