import { declareRound, makeBattle, makeRules } from '../plain-battle.js';
import { mix, REST, STRIKE, WALK } from '../workload.js';

const feats = {
  strike: {
    targeted: true,
    *run(ctx, { target }) {
      yield 'swing';
      ctx.state.sum = mix(ctx.state.sum, ctx.actor, STRIKE, target);
    },
  },
  rest: {
    *run(ctx) {
      yield 'sigh';
      ctx.state.sum = mix(ctx.state.sum, ctx.actor, REST, 0);
    },
  },
  walk: {
    targeted: true,
    *run(ctx, { target }) {
      yield 'step';
      ctx.state.sum = mix(ctx.state.sum, ctx.actor, WALK, target);
    },
  },
};

/** Generator feats of one cue each, a listener, and a presenter that returns at once. */
export function create(actors) {
  const battle = makeBattle(actors, makeRules(actors, feats));
  let heard = 0;
  let shown = 0;
  battle.on('actionEnd', () => {
    heard++;
  });
  const options = {
    present(event) {
      if (event.type === 'cue') shown++;
    },
  };
  return {
    async round() {
      heard = shown = 0;
      declareRound(battle, actors);
      await battle.playRound(options);
      if (heard !== actors.length * 3 || shown !== heard) {
        throw new Error(`${actors.length * 3} actions gave ${heard} ends and ${shown} cues.`);
      }
      return battle.state.sum;
    },
  };
}
