import type { Context, FeatOf, QueryContext } from 'roundkeeper';
import { canShoot, fire, hitChance, targetsOf } from '../combat.js';
import { effectOn } from '../effects.js';
import type { Game } from '../types.js';
import { alliesOf, profileOf } from '../units.js';
import { atUnit, noTarget, withPartner } from './schemas.js';

export const CROSSFIRE_AIM = 15;

const inReach = (ctx: QueryContext<Game>, { target }: { target: string }) =>
  canShoot(ctx.state, ctx.actor, target) || 'No such foe is in range and in sight.';

/** After an attack that was paid for, a survivor may hit back and a kill refunds a point. */
function settle(ctx: Context<Game>, target: string): void {
  const { actor } = ctx;
  if (ctx.has(target)) {
    ctx.trigger('attacked', target, { by: actor });
  } else if (!effectOn(ctx, actor, 'refunded')) {
    ctx.addEffect({ kind: 'refunded', on: actor, until: { at: 'stageEnd' } });
    ctx.addBudget(actor, 1);
    ctx.cue({ type: 'refunded', unit: actor });
  }
}

export const shoot: FeatOf<Game, 'shoot'> = {
  schema: atUnit,
  targeted: true,
  options: (ctx) => targetsOf(ctx.state, ctx.actor),
  canRun: inReach,
  run(ctx, { target }) {
    fire(ctx, ctx.actor, target, hitChance(ctx, ctx.actor, target));
    ctx.addEffect({ kind: 'recoil', on: ctx.actor, until: { at: 'stageEnd' } });
    settle(ctx, target);
  },
};

const partnersFor = (ctx: QueryContext<Game>, target: string) =>
  alliesOf(ctx.state, ctx.actor).filter(
    (id) => ctx.turnOf(id) === 'open' && ctx.budget(id) >= 1 && canShoot(ctx.state, id, target),
  );

/** Two units spend a point each on one foe, and both aim better for it. */
export const crossfire: FeatOf<Game, 'crossfire'> = {
  schema: withPartner,
  targeted: true,
  options: (ctx) =>
    targetsOf(ctx.state, ctx.actor).flatMap((target) =>
      partnersFor(ctx, target).map((partner) => ({ feat: 'crossfire' as const, target, partner })),
    ),
  canDeclare: (ctx, { target, partner }) =>
    partnersFor(ctx, target).includes(partner) || 'The partner needs a point and a shot.',
  canRun: inReach,
  run(ctx, { target, partner }) {
    ctx.addBudget(partner, -1);
    for (const id of [ctx.actor, partner]) {
      if (!ctx.has(target)) break;
      fire(ctx, id, target, Math.min(100, hitChance(ctx, id, target) + CROSSFIRE_AIM));
      ctx.addEffect({ kind: 'recoil', on: id, until: { at: 'stageEnd' } });
    }
    settle(ctx, target);
  },
};

export const overwatch: FeatOf<Game, 'overwatch'> = {
  schema: noTarget,
  options: () => [{ feat: 'overwatch' }],
  canDeclare: (ctx) => profileOf(ctx.state, ctx.actor).talent !== 'mortar' || 'It has no gun.',
  run(ctx) {
    ctx.addEffect({ kind: 'watching', on: ctx.actor, until: { at: 'turnStart' } });
    ctx.endTurn();
  },
};

/** The one shot of an overwatch. */
export const snapShot: FeatOf<Game, 'snapShot'> = {
  targeted: true,
  internal: true,
  run(ctx, { target }) {
    ctx.removeEffect(effectOn(ctx, ctx.actor, 'watching')!.id);
    fire(ctx, ctx.actor, target, hitChance(ctx, ctx.actor, target));
  },
};

/** It does not `settle`, so a counter is never countered. */
export const counter: FeatOf<Game, 'counter'> = {
  targeted: true,
  internal: true,
  canRun: inReach,
  run: (ctx, { target }) => fire(ctx, ctx.actor, target, hitChance(ctx, ctx.actor, target)),
};
