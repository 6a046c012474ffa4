import type { Context, Rules } from 'roundkeeper';
import type { Condition, Game } from './types.js';

/** Starts a condition, or adds to the stacks that are there. */
export function stack(ctx: Context<Game>, on: string, kind: Condition, stacks: number) {
  for (const effect of ctx.effects(on)) {
    if (effect.kind === kind) return void ctx.updateEffect(effect, { data: effect.data + stacks });
  }
  ctx.addEffect({ kind, on, data: stacks });
}

export const effects: Rules<Game>['effects'] = {
  // Conditions
  fury: { modify: { damage: (_, fury, damage) => damage + fury.data } },
  smoulder: {
    turnStart(ctx, smoulder) {
      ctx.cue(`${ctx.actor} smoulders`);
      ctx.followUp({ feat: 'hit', target: ctx.actor, damage: smoulder.data });
      if (smoulder.data > 1) ctx.updateEffect(smoulder, { data: smoulder.data - 1 });
      else ctx.removeEffect(smoulder.id);
    },
  },

  // Relics
  abacus: {
    triggers: {
      drew(ctx, abacus) {
        if (++abacus.data % 7) return;
        ctx.state.energy++;
        ctx.cue('the abacus gives 1 energy');
      },
    },
  },
  teapot: { triggers: { battleEnded: (ctx) => (ctx.state.units[ctx.actor]!.hp += 5) } },
};
