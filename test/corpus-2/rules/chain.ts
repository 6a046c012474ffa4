// Triggers that end and start effects, fire other triggers and loop, which random rules seldom do.
import { bySides, defineRules } from 'roundkeeper';
import { note } from './pieces.js';

const STRUCK = {
  thorns: (_, { id }, blow) => (blow.amount += id),
  purge(ctx, { id, on }) {
    const next = ctx.effects(on).find((effect) => effect.id > id);
    if (next) ctx.removeEffect(next.id);
  },
  seed(ctx, { id, on }) {
    ctx.addEffect({ kind: 'thorns', on });
    ctx.removeEffect(id);
  },
  mirror(ctx, { id }, blow) {
    ctx.followUp({ feat: 'flinch' });
    // Two mirrors send a blow to and fro until the guard stops them.
    blow.amount += ctx.trigger('struck', blow.by, { amount: id, by: ctx.actor }).amount % 7;
  },
};

const mapStruck = (make) =>
  Object.fromEntries(Object.entries(STRUCK).map(([kind, struck]) => [kind, make(kind, struck)]));

export function chainRules({ planning, seed }) {
  const rules = defineRules({
    order: bySides(),
    planning,
    budget: 3,
    effects: mapStruck((_, struck) => ({
      triggers: { struck },
      expire: (ctx, { id }) => note(ctx, id),
    })),
    feats: {
      ...mapStruck((kind) => ({
        run(ctx) {
          const until = { at: 'roundEnd', count: kind === 'mirror' ? 1 : 3 };
          ctx.addEffect({ kind, on: ctx.actor, until });
          const foe = ctx.actor === 'a' ? 'b' : 'a';
          note(ctx, ctx.trigger('struck', foe, { amount: 1, by: ctx.actor }).amount);
        },
      })),
      flinch: { internal: true, run: (ctx) => note(ctx, ctx.actor) },
    },
  });
  const options = () => ({ seed, actors: ['a', 'b'], state: { sum: 0 } });
  return { rules, options, passes: [{ orderName: 'sides', planning }] };
}
