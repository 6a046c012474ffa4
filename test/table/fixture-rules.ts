// The game that the stored table and film were made with. Like them, it never changes.
import { defineRules } from 'roundkeeper';

export const rules = defineRules({
  planning: 'onTurn',
  budget: 2,
  deadline: { ticks: 9 },
  resources: { mana: { size: 3, refill: 'never' } },
  fog: { actor: ({ state }, id) => !state.hidden.includes(id) },
  feats: {
    strike: {
      targeted: true,
      options: (ctx) => ctx.actors().filter((id) => ctx.sideOf(id) !== ctx.sideOf(ctx.actor)),
      *run(ctx, { target }) {
        yield 'swing';
        if (--ctx.state.hp[target] <= 0) ctx.endBattle(ctx.sideOf(ctx.actor));
        yield 'hit';
      },
    },
    loot: {
      cost: { mana: 1 },
      waits: true,
      *run(ctx) {
        const [find] = yield* ctx.choose(ctx.actor, 'find', ['rope', 'lamp']);
        ctx.state.bag = { [find]: ctx.round, ...ctx.state.bag };
      },
    },
  },
});
