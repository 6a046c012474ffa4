// Moving and fighting, which every creature can do.
import type { Feat, FeatOf } from 'roundkeeper';
import { distance, exits, foes, isUp } from './cave.js';
import { offer, strike } from './combat.js';
import type { Ctx, Game, Name, Square } from './types.js';

export const step: FeatOf<Game, 'step'> = {
  cost: { move: 1 },
  targeted: true,
  options: exits,
  // It is asked again after an opportunity attack.
  canRun: (ctx) => isUp(ctx, ctx.actor),
  run: (ctx, { target }) => (ctx.state[ctx.actor].at = { ...target }),
};

/** Before a step, each foe whose reach it leaves may attack. */
export function provoke(ctx: Ctx, to: Square) {
  for (const foe of foes(ctx, 1)) {
    if (distance(ctx.state[foe].at, to) > 1)
      offer(ctx, foe, { feat: 'opportunityAttack', target: ctx.actor });
  }
}

/** The first attack takes the action and grants the others, so steps can come between them. */
export const attack: FeatOf<Game, 'attack'> = {
  cost: (ctx) => (ctx.resource(ctx.actor, 'attacks') > 0 ? { attacks: 1 } : { budget: 1 }),
  targeted: true,
  options: (ctx) => foes(ctx, 1),
  waits: true,
  *run(ctx, { target }) {
    if (ctx.paid > 0) ctx.addResource(ctx.actor, 'attacks', ctx.state[ctx.actor].attacks - 1);
    yield* strike(ctx, target);
  },
};

/** It serves as both `opportunityAttack` and `readiedAttack`. */
export const reactionAttack = {
  cost: { reaction: 1 },
  internal: true,
  targeted: true,
  // An earlier reaction may have felled the target.
  canRun: (ctx, { target }) => isUp(ctx, target),
  waits: true,
  run: (ctx, { target }) => strike(ctx, target),
} satisfies Feat<Game, { target: Name }>;

export const ready: FeatOf<Game, 'ready'> = {
  cost: { budget: 1 },
  run: (ctx) => ctx.addEffect({ kind: 'readied', on: ctx.actor, until: { at: 'turnStart' } }),
};
