import { defineRules } from 'roundkeeper';

export type Fighter = 'knight' | 'wolf';

export interface Duel {
  actor: Fighter;
  state: { hp: Record<Fighter, number> };
  action: { feat: 'strike'; target: Fighter };
  cue: { show: 'lunge' | 'retreat'; who: Fighter };
  result: Fighter;
}

export const rules = defineRules<Duel>({
  feats: {
    strike: {
      targeted: true,
      *run(ctx, { target }) {
        const { hp } = ctx.state;
        yield { show: 'lunge', who: ctx.actor };
        hp[target] = Math.max(0, hp[target] - 3);
        yield { show: 'retreat', who: ctx.actor };
        if (hp[target] === 0) ctx.endBattle(ctx.actor);
      },
    },
  },
  ai: (ctx) => (ctx.actor === 'wolf' ? [{ feat: 'strike', target: 'knight' }] : undefined),
});
