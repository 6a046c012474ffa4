// Prints a game of the careful player's, as the squad sees it.
import { unitAt } from './grid.js';
import { MAPS } from './maps.js';
import { careful, play } from './players.js';
import { newBattle } from './rules.js';
import { hazard } from './tactics.js';
import { FIELD, type Cell, type Cue, type View } from './types.js';

const cellName = ({ x, y }: Cell) => `${x},${y}`;

/** The squad is in capitals and the enemy in small letters. `!` is where a shell will land. */
function draw(state: View): string {
  const sign = (tile: string, cell: Cell) =>
    unitAt(state, cell)?.[0] ?? ('.+'.includes(tile) && hazard(state, cell) > 0 ? '!' : tile);
  return state.terrain
    .map((row, y) => `  ${[...row].map((tile, x) => sign(tile, { x, y })).join(' ')}`)
    .join('\n');
}

function describe(cue: Cue): string | undefined {
  switch (cue.type) {
    case 'shot':
      return `${cue.unit} ${cue.hit ? 'hits' : 'misses'} ${cue.target} (${cue.chance}%)`;
    case 'sniped':
      return `a hidden foe ${cue.hit ? 'hits' : 'misses'} ${cue.unit}`;
    case 'detonated':
      return `a mine goes off at ${cellName(cue.at)}`;
    case 'hurt':
      return `${cue.unit} takes ${cue.amount}`;
    case 'fell':
      return `${cue.unit} falls`;
    case 'refunded':
      return `${cue.unit} gets a point back`;
    case 'placed':
      return `${cue.unit} enters at ${cellName(cue.at)}`;
    case 'steam':
      return `steam bursts from ${cellName(cue.at)}`;
    default:
      return undefined;
  }
}

const battle = newBattle(1, { map: 'causeway' });
console.log(MAPS.causeway.title);
battle.on('stageStart', ({ round, stage }) => {
  console.log(`Round ${round}, ${stage} stage`);
  if (stage === 'player') console.log(draw(battle.view('squad').state));
});
battle.on('actionStart', (event) => {
  const seen = battle.viewEvent(event, 'squad');
  if (!seen || seen.actor === FIELD) return;
  const { actor, action } = seen;
  const target = ('target' in action && action.target) || '';
  const name = typeof target === 'string' ? target : cellName(target);
  console.log(`  ${actor}: ${action.feat} ${name}`.trimEnd());
});
battle.on('cue', (event) => {
  const seen = battle.viewEvent(event, 'squad');
  const line = seen && describe(seen.cue);
  if (line) console.log(`    ${line}`);
});
console.log(`The ${play(battle, careful)} wins in round ${battle.round}.`);
