// Plays the battle with monsters that take their moves in rotation, and come in in bench order.
import { newBattle } from './rules.js';

const battle = newBattle(1);
battle.on('roundStart', ({ round }) => console.log(`Round ${round}`));
battle.on('actionStart', ({ actor, action }) => {
  if (action.feat !== 'replace') console.log(`  ${actor}: ${action.feat}`);
});
battle.on('cue', ({ cue }) => console.log(`    ${cue}`));
battle.on('left', ({ actor }) => console.log(`    ${actor} faints`));

function pickMove(id: string) {
  const { moves } = battle.state[id]!;
  const move = moves[(battle.round - 1) % moves.length];
  return battle.legalActions(id).findLast(({ feat }) => feat === move)!;
}

while (battle.runRound() !== 'battleEnd') {
  for (const request of battle.requests) {
    if (request.kind === 'declare') battle.declare(request.actor, pickMove(request.actor));
    if (request.kind === 'choose') battle.choose(request.actor, [0, 1].slice(0, request.min));
  }
}
console.log(`Team ${battle.result} wins.`);
