// The workload as a Roundkeeper battle.
import { Battle, byInitiative, defineRules } from './library.js';
import { mix, REST, STRIKE, WALK } from './workload.js';

const plainFeats = {
  strike: {
    targeted: true,
    run({ state, actor }, { target }) {
      state.sum = mix(state.sum, actor, STRIKE, target);
    },
  },
  rest: {
    run({ state, actor }) {
      state.sum = mix(state.sum, actor, REST, 0);
    },
  },
  walk: {
    targeted: true,
    run({ state, actor }, { target }) {
      state.sum = mix(state.sum, actor, WALK, target);
    },
  },
};

export const makeRules = (actors, feats = plainFeats) =>
  defineRules({
    order: byInitiative({ score: (ctx) => actors[ctx.actor].initiative, rescore: 'once' }),
    defaultFeat: 'walk',
    feats,
  });

export const makeBattle = (actors, rules = makeRules(actors), state = { sum: 0 }) =>
  new Battle(rules, { seed: 1, state, actors: actors.map(({ id }) => id) });

/** Clears the checksum and declares a round's actions. */
export function declareRound(battle, actors) {
  battle.state.sum = 0;
  for (const { id } of actors) {
    battle.declare(id, { feat: 'strike', target: id ^ 1 });
    battle.declare(id, { feat: 'rest' });
    battle.declare(id, { target: id + 2 });
  }
}
