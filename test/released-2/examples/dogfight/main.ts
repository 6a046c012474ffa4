// Plays the dogfight with pilots who fly straight at each other. Only the moth thinks to jink.
import { newBattle } from './rules.js';

const battle = newBattle('dawn');

battle.on('roundStart', ({ round }) => console.log(`Round ${round}`));
battle.on('actionEnd', ({ actor, action }) => {
  const { x, y } = battle.state.planes[actor]!;
  if (action.feat === 'fly') console.log(`  ${actor} flies to ${x},${y}`);
  else if (action.feat !== 'fire') console.log(`  ${actor} ${action.feat}s`);
});
battle.on('actionDropped', ({ actor, reason, message }) => {
  if (reason === 'fizzled') console.log(`  ${actor} stalls: ${message}`);
});
battle.on('cue', ({ actor, cue }) => console.log(`  ${actor} fires at ${cue.tracer ?? 'nothing'}`));
battle.on('left', ({ actor }) => console.log(`  ${actor} goes down`));

while (battle.runRound() !== 'battleEnd') {
  for (const request of battle.requests) {
    if (request.kind !== 'declare') continue;
    const { actor } = request;
    const { ammo, tricks } = battle.state.planes[actor]!;
    if (battle.stage === 'dials') {
      const speed = battle.round === 1 ? 2 : 1;
      battle.declare(actor, { feat: 'fly', bank: 'ahead', speed });
      if (ammo) battle.declare(actor, { feat: 'fire' });
    } else if (actor === 'moth' && battle.round > 1 && tricks)
      battle.declare(actor, { feat: 'jink' });
    battle.commit(actor);
  }
}
console.log(`Result in round ${battle.round}: ${battle.result}`);
