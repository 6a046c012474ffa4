// Plays the crawl to its end, and prints what happens.
import { CARDS } from './cards.js';
import { answer } from './player.js';
import { newBattle } from './rules.js';

const battle = newBattle('damp');

battle.on('roundStart', ({ round }) => console.log(`Round ${round}`));
battle.on('actionStart', ({ actor, action }) => {
  if (action.feat !== 'pick') return;
  const { initiative } = CARDS[action.pair[0]!];
  console.log(`  ${actor} reveals ${action.pair.join(' and ')} (${initiative})`);
});
battle.on('stageStart', ({ stage }) => {
  if (stage !== 'act') return;
  for (const [breed, { hand }] of Object.entries(battle.state.tactics))
    console.log(`  the ${breed} deck shows ${hand[0]?.name} (${hand[0]?.initiative})`);
});
battle.on('cue', ({ cue }) => console.log(`  ${cue}`));
battle.on('joined', ({ actor, side }) => console.log(`  ${side} summons ${actor}`));
battle.on('left', ({ actor }) => console.log(`  ${actor} is out`));

while (battle.runRound() !== 'battleEnd') {
  for (const request of battle.requests) answer(battle, request);
}
console.log(`The ${battle.result} win in round ${battle.round}.`);
