import { declareRound, makeBattle } from '../plain-battle.js';

export function create(actors) {
  const battle = makeBattle(actors);
  return {
    async round() {
      declareRound(battle, actors);
      await battle.playRound();
      return battle.state.sum;
    },
  };
}
