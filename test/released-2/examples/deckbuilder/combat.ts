import type { Context, FeatOf } from 'roundkeeper';
import { FOES } from './foes.js';
import { HERO, type Game } from './types.js';

/** All damage comes through here, so a death is dealt with before a card or a turn carries on. */
export const hit: FeatOf<Game, 'hit'> = {
  targeted: true,
  internal: true,
  waits: true,
  outlivesActor: true,
  canRun: (ctx, { target }) => ctx.has(target),
  *run(ctx, { target, damage }) {
    const unit = ctx.state.units[target]!;
    const blocked = Math.min(unit.block, damage);
    unit.block -= blocked;
    unit.hp -= damage - blocked;
    yield `${target} takes ${damage - blocked}${blocked ? ` (${blocked} blocked)` : ''}`;
    if (unit.hp > 0) return;

    ctx.leave(target);
    const rattle = FOES[target]?.rattle;
    if (rattle) yield* ctx.play(rattle, target);
    if (!ctx.has(HERO)) ctx.endBattle('lost');
    else if (!ctx.actors('foes').length) ctx.endBattle('won');
  },
};

/** A hit that the attacker's conditions add to. */
export function attack(ctx: Context<Game>, target: string, base: number) {
  return ctx.play({ feat: 'hit', target, damage: ctx.stat('damage', ctx.actor, base) });
}
