// Plays the fight with a hero who plays the first card that it can, and discards its oldest.
import { newBattle } from './rules.js';
import { HERO } from './types.js';

const battle = newBattle(1);
const { units } = battle.state;

battle.on('roundStart', ({ round }) => {
  const intents = battle.actors('foes').map((id) => `${id} will ${units[id]!.intent!.feat}`);
  console.log(`Round ${round}: ${intents.join(', ')}`);
});
battle.on('actionStart', ({ actor, action }) => {
  if (action.feat === 'hit') return;
  console.log(`  ${actor}: ${action.feat === 'play' ? action.card : action.feat}`);
});
battle.on('cue', ({ cue }) => console.log(`    ${cue}`));
battle.on('chosen', ({ actor, picked }) => console.log(`    ${actor} discards ${picked[0]!.id}`));
battle.on('left', ({ actor }) => console.log(`    ${actor} falls`));

while (battle.runRound() !== 'battleEnd') {
  const [request] = battle.requests;
  if (request?.kind === 'choose') battle.choose(HERO, [0]);
  else if (request) {
    const [action] = battle.legalActions(HERO);
    if (action) battle.declare(HERO, action);
    else battle.commit(HERO);
  }
}
console.log(`The ${HERO} has ${battle.result}, with ${units[HERO]!.hp} hp.`);
