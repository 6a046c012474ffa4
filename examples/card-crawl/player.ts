// A simple player for either hero, in place of a screen.
import type { Battle, BattleRequest } from 'roundkeeper';
import { foes, gap, unit } from './corridor.js';
import type { Game } from './types.js';

/** Its first pair or a rest; then a top half if it has a use for one, or a step towards a foe. */
function nextAction(battle: Battle<Game>, hero: string) {
  const legal = battle.legalActions(hero);
  const best = legal.find(({ feat }) => feat === 'summon') ?? legal.find((a) => a.feat !== 'move');
  if (best) return best;
  return battle.query(hero, (ctx) => {
    const foe = foes(ctx)[0]!;
    const left = (cell: number) => Math.abs(unit(ctx, foe).at - cell);
    return legal
      .filter((action) => action.feat === 'move')
      .filter(({ target }) => left(target) > 0 && left(target) < gap(ctx, foe))
      .sort((a, b) => left(a.target) - left(b.target))[0];
  });
}

export function answer(battle: Battle<Game>, request: BattleRequest<Game>) {
  if (request.kind === 'choose') {
    // It gives up a card only once it is hurt.
    battle.choose(request.actor, battle.state.units[request.actor]!.hp <= 6 ? [0] : []);
  } else if (request.kind === 'declare') {
    const action = nextAction(battle, request.actor);
    if (action) battle.declare(request.actor, action);
    else battle.commit(request.actor);
  }
}
