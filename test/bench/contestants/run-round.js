import { declareRound, makeBattle } from '../plain-battle.js';

export function create(actors) {
  const battle = makeBattle(actors);
  return {
    round() {
      declareRound(battle, actors);
      battle.runRound();
      return battle.state.sum;
    },
  };
}
