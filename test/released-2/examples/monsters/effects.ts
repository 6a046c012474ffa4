import type { Rules } from 'roundkeeper';
import { hurt } from './field.js';
import type { Game } from './types.js';

export const effects: Rules<Game>['effects'] = {
  burn: {
    roundEnd(ctx) {
      if (ctx.state[ctx.actor]!.place) hurt(ctx, ctx.actor, 2, 'burns for');
    },
  },
  flinch: { beforeAction: (ctx) => ctx.cancelAction(ctx.actionId!) },
  skittish: { triggers: { flinched: (ctx) => ctx.addEffect({ kind: 'hurried', on: ctx.actor }) } },

  // Speed is added to first, then doubled, and last of all turned around.
  hurried: { modify: { speed: (_, __, speed) => speed + 5 } },
  slipstream: { scope: 'side', layer: 1, modify: { speed: (_, __, speed) => speed * 2 } },
  topsyTurvy: { scope: 'all', layer: 2, modify: { speed: (_, __, speed) => -speed } },
};
