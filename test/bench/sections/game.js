import { compare } from '../compare.js';
import { QUICK } from '../measure.js';
import { figure, heading, table, times } from '../report.js';
import { inBothTrees, RELEASE } from '../trees.js';

const SIZES = [
  [40, 40],
  [126, 400],
];
const WORK = {
  walk: 'a walk of three cells',
  shot: 'a shot',
  preview: '`preview` of a shot',
  odds: '`odds` of a shot',
  search: 'an iteration of the bot, 8 deep',
  fork: '`fork`',
  view: '`view`',
  undo: '`undo` of a walk',
  round: 'a round',
};

const [tree, release] = await inBothTrees('ruins-tasks.js');
const columns = SIZES.map(([width, units]) => {
  const now = tree.tasks(width, units, { frozen: ['town', 'kinds'] });
  const then = release.tasks(width, units, {});
  return Object.entries(WORK).map(([name, label]) => {
    if (QUICK && name === 'round' && units > 100) return ['not run', 'not run'];
    const result = compare(`${label} with ${units} units`, [now[name], then[name]]);
    return [figure(result.now), times(result.gain)];
  });
});

heading('A real game', `The gain is how many times as fast as ${RELEASE} this tree is.`);
table(
  [
    'work',
    ...SIZES.flatMap(([width, units]) => [`${width} by ${width}, ${units} units, ms`, 'gain']),
  ],
  Object.values(WORK).map((label, row) => [label, ...columns.flatMap((column) => column[row])]),
);
