// The wyrm's legendary actions, and the action of its lair.
import type { FeatOf } from 'roundkeeper';
import { foes, isUp } from './cave.js';
import { heal, hurt, offer, saves, strike } from './combat.js';
import type { Ctx, Game } from './types.js';

export const tail: FeatOf<Game, 'tail'> = {
  cost: { legendary: 1 },
  internal: true,
  targeted: true,
  canRun: (ctx, { target }) => foes(ctx, 2).includes(target) && isUp(ctx, target),
  waits: true,
  run: (ctx, { target }) => strike(ctx, target, '1d6'),
};

export const moult: FeatOf<Game, 'moult'> = {
  cost: { legendary: 2 },
  internal: true,
  canRun: ({ state, actor }) => state[actor].hp < state[actor].maxHp / 2,
  run: (ctx) => heal(ctx, ctx.actor, ctx.random.roll('2d6')),
};

/** As another creature's turn ends, the wyrm may take one legendary action. */
export function inviteLegendary(ctx: Ctx) {
  if (ctx.actor === 'Mirewyrm' || ctx.actor === 'Pool') return;
  const tails = ctx.actors('heroes').map((target) => ({ feat: 'tail' as const, target }));
  offer(ctx, 'Mirewyrm', { feat: 'moult' }, ...tails);
}

export const surge: FeatOf<Game, 'surge'> = {
  cost: { budget: 1 },
  run(ctx) {
    for (const id of foes(ctx, 2)) {
      if (saves(ctx, id, 13)) ctx.cue(`${id} keeps clear`);
      else hurt(ctx, id, ctx.random.roll('1d6'));
    }
  },
};
