import { defineRules } from 'roundkeeper';

export type Fighter = 'knight' | 'wolf';

export interface Duel {
  actor: Fighter;
  state: { hp: Record<Fighter, number> };
  action: { feat: 'strike'; target: Fighter };
  cue: { show: 'lunge'; who: Fighter } | { show: 'hit'; who: Fighter; on: Fighter; damage: number };
  result: Fighter;
}

export const rules = defineRules<Duel>({
  planning: 'onTurn',
  budget: 1,
  autoCommit: true,
  feats: {
    strike: {
      targeted: true,
      options: (ctx) => [ctx.actor === 'knight' ? 'wolf' : 'knight'],
      *run(ctx, { target }) {
        const { hp } = ctx.state;
        yield { show: 'lunge', who: ctx.actor };
        hp[target] = Math.max(0, hp[target] - 3);
        yield { show: 'hit', who: ctx.actor, on: target, damage: 3 };
        if (hp[target] === 0) ctx.endBattle(ctx.actor);
      },
    },
  },
  ai: (ctx) => (ctx.actor === 'wolf' ? [{ feat: 'strike', target: 'knight' }] : undefined),
});
