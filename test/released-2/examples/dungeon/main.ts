// Plays the dungeon with heroes who summon if they can, strike if they can, and else press on.
import type { ChoiceRequest } from 'roundkeeper';
import { newBattle, type Game } from './rules.js';

const battle = newBattle('crypt');

/** The answer to a choice of aim. An empty one ends the turn. */
function bestAim({ actor, options }: ChoiceRequest<Game>) {
  const { at } = battle.state.units[actor]!;
  const best =
    options.find(({ feat }) => feat === 'summon') ??
    options.find(({ feat }) => feat === 'strike') ??
    options.find((aim) => aim.feat === 'move' && aim.target === at + 1);
  return best ? [options.indexOf(best)] : [];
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
    if (request.kind === 'choose') battle.choose(request.actor, bestAim(request));
    // Two cards if it holds them, or else a rest.
    if (request.kind === 'declare')
      battle.declare(request.actor, battle.legalActions(request.actor)[0]!);
  }
}
console.log(`The ${battle.result} win in round ${battle.round}`);
