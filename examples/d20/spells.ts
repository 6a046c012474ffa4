import type { FeatOf } from 'roundkeeper';
import { allies, foes } from './cave.js';
import { end, heal, offer, strike } from './combat.js';
import type { Ctx, Game } from './types.js';

export const RANGE = 6;

const embers: FeatOf<Game, 'embers'> = {
  cost: { budget: 1, slots: 1 },
  canRun: (ctx) => foes(ctx, RANGE).length > 0 || 'No foe is in range.',
  waits: true,
  *run(ctx) {
    const targets = yield* ctx.choose(ctx.actor, 'targets', foes(ctx, RANGE), { max: 3 });
    for (const target of targets) yield* strike(ctx, target, '2d6');
  },
};

const bless: FeatOf<Game, 'bless'> = {
  cost: { budget: 1, slots: 1 },
  waits: true,
  *run(ctx) {
    const targets = yield* ctx.choose(ctx.actor, 'targets', allies(ctx, RANGE), { max: 3 });
    end(ctx, ctx.actor, 'concentrating');
    ctx.addEffect({ kind: 'concentrating', on: ctx.actor, until: { at: 'turnEnd', count: 10 } });
    for (const on of targets) ctx.addEffect({ kind: 'blessed', on, source: ctx.actor });
  },
};

const mend: FeatOf<Game, 'mend'> = {
  cost: { bonus: 1, slots: 1 },
  targeted: true,
  options: (ctx) => allies(ctx, RANGE),
  run: (ctx, { target }) => heal(ctx, target, ctx.random.roll('2d4+3')),
};

const shield: FeatOf<Game, 'shield'> = {
  cost: { reaction: 1, slots: 1 },
  internal: true,
  run: (ctx) => ctx.addEffect({ kind: 'shielded', on: ctx.actor, until: { at: 'turnStart' } }),
};

const counterspell: FeatOf<Game, 'counterspell'> = {
  cost: { reaction: 1, slots: 1 },
  internal: true,
  // Once one caster has stopped the spell, the next is not asked.
  canRun: (ctx) => ctx.isPending(ctx.cause!.id),
  run: (ctx) => ctx.cancelAction(ctx.cause!.id),
};

export const spells = { embers, bless, mend, shield, counterspell };

/** Before any spell, a counterspell included, each foe in range may counter it. */
export function inviteCounters(ctx: Ctx) {
  for (const foe of foes(ctx, RANGE)) offer(ctx, foe, { feat: 'counterspell' });
}
