// Plays the fight to its end. The heroes borrow the monsters' tactics, and take every reaction.
import { newBattle } from './rules.js';
import { nextAction } from './tactics.js';

// With this seed, a short fight shows nearly every rule.
const battle = newBattle(92);

battle.on('roundStart', ({ round }) => console.log(`Round ${round}`));
battle.on('turnStart', ({ actor }) => console.log(`  ${actor}'s turn`));
battle.on('declared', ({ actor, action }) => {
  const target = 'target' in action ? action.target : '';
  const aim = typeof target === 'string' ? target : `to ${target.x},${target.y}`;
  console.log(`    ${actor}: ${action.feat} ${aim}`.trimEnd());
});
battle.on('cue', ({ cue }) => console.log(`      ${cue}`));
battle.on('actionDropped', ({ actor, action, reason }) => {
  if (reason === 'cancelled') console.log(`      ${actor}'s ${action.feat} is stopped`);
});

while (battle.runRound() !== 'battleEnd') {
  const [request] = battle.requests;
  if (request?.kind === 'react') battle.react(request.actor, 0);
  if (request?.kind === 'choose')
    battle.choose(request.actor, [...request.options.keys()].slice(0, request.max));
  if (request?.kind === 'declare') {
    const action = battle.query(request.actor, nextAction);
    if (Array.isArray(action)) battle.commit(request.actor);
    else battle.declare(request.actor, action);
  }
}
console.log(`The ${battle.result} win.`);
