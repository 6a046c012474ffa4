// Prints how often each scripted player wins each map, over seeds 1 to 100.
import { MAPS } from './maps.js';
import { careful, careless, play } from './players.js';
import { newBattle } from './rules.js';

const SEEDS = Array.from({ length: 100 }, (_, index) => index + 1);

for (const [name, map] of Object.entries(MAPS)) {
  for (const [style, player] of Object.entries({ careful, careless })) {
    const wins = SEEDS.filter((seed) => play(newBattle(seed, { map }), player) === 'squad');
    console.log(`${name}, ${style}: ${wins.length} of ${SEEDS.length}`);
  }
}
