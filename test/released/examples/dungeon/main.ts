// Plays the dungeon with heroes who summon if they can, strike if they can, and else press on.
import { newBattle } from './rules.js';

const battle = newBattle('crypt');

function choose(hero: string) {
  const legal = battle.legalActions(hero);
  const { at } = battle.state.units[hero]!;
  return (
    legal.find(({ feat }) => feat === 'play') ??
    legal.find(({ feat }) => feat === 'summon') ??
    legal.find(({ feat }) => feat === 'strike' || feat === 'rest') ??
    legal.find((action) => action.feat === 'move' && action.target === at + 1)
  );
}

battle.on('roundStart', ({ round }) => console.log(`Round ${round}`));
battle.on('actionStart', ({ actor, action }) => {
  const detail = 'target' in action ? action.target : (action.card ?? '');
  console.log(`  ${actor}: ${action.feat} ${String(detail)}`.trimEnd());
});
battle.on('joined', ({ actor }) => console.log(`  ${actor} appears`));
battle.on('left', ({ actor }) => console.log(`  ${actor} falls`));

while (battle.runRound() !== 'battleEnd') {
  for (const request of battle.requests) {
    if (request.kind !== 'declare') continue;
    const action = choose(request.actor);
    if (action) battle.declare(request.actor, action);
    else battle.commit(request.actor);
  }
}
console.log(`The ${battle.result} win in round ${battle.round}`);
