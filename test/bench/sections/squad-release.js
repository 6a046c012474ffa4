import { compare } from '../compare.js';
import { figure, heading, table, times } from '../report.js';
import { compileSquad, inBothTrees, RELEASE } from '../trees.js';

const WORK = {
  walk: 'a walk on a fork',
  search: 'an iteration of `searchBot`, 8 deep',
  decision: "a decision of the `'thorough'` bot",
  game: 'a whole game by the careful player',
};

await compileSquad();
const trees = await inBothTrees('squad-tasks.js');
const rows = Object.entries(WORK).map(([name, label]) => {
  const { now, gain } = compare(
    label,
    trees.map((tree) => tree[name]()),
  );
  return [label, figure(now), times(gain)];
});

heading('The squad game', `Both libraries play the game's rules as they were in ${RELEASE}.`);
table(['work', 'ms', `times as fast as ${RELEASE}`], rows);
