import type { Rules } from 'roundkeeper';
import { foes, isUp } from './cave.js';
import { heal, offer, saves } from './combat.js';
import type { Ctx, Game } from './types.js';

export const effects: Rules<Game>['effects'] = {
  shielded: { modify: { armour: (_ctx, _effect, armour) => armour + 5 } },
  blessed: { modify: { d20: (_ctx, _effect, bonus) => bonus + 2 } },

  // It needs no removing once used, as the reaction comes back only when the effect runs out.
  readied: {
    scope: 'all',
    afterAction(ctx, { on }, { feat }) {
      if (feat === 'step' && foes(ctx, 1).includes(on))
        offer(ctx, on, { feat: 'readiedAttack', target: ctx.actor });
    },
  },

  concentrating: {
    triggers: {
      hurt(ctx, { id, on }, { amount }) {
        if (isUp(ctx, on) && saves(ctx, on, Math.max(10, Math.floor(amount / 2)))) return;
        ctx.cue(`${on} loses concentration`);
        ctx.removeEffect(id);
      },
    },
    // However it ends, it takes along every effect that names the caster as its source.
    expire(ctx, { on }) {
      for (const effect of ctx.actors().flatMap((id) => ctx.effects(id))) {
        if (effect.source === on) ctx.removeEffect(effect.id);
      }
    },
  },

  dying: {
    turnStart(ctx, { data }) {
      const isStable = data.successes === 3;
      if (!isStable) {
        const die = ctx.random.roll('d20');
        ctx.cue(`${ctx.actor} rolls ${die} on a death save`);
        if (die === 20) return heal(ctx, ctx.actor, 1);
        if (die < 10) fail(ctx, data, die === 1 ? 2 : 1);
        else if (++data.successes === 3) {
          data.failures = 0;
          ctx.cue(`${ctx.actor} is stable`);
        }
      }
      ctx.endTurn();
    },
    triggers: {
      hurt(ctx, { data }) {
        if (data.successes === 3) data.successes = 0;
        fail(ctx, data, 1);
      },
    },
  },
};

function fail(ctx: Ctx, tally: { failures: number }, count: number) {
  tally.failures += count;
  if (tally.failures < 3) return;
  ctx.cue(`${ctx.actor} dies`);
  ctx.leave(ctx.actor);
}
