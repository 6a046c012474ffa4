// Triggers, stats, and effects that are ordered, shared by a side or changed in place.
import { aUnit, note, someone, wear } from './pieces.js';

const anUntil = ({ random }) =>
  random.pick([
    { at: 'turnEnd', count: 0 },
    { at: random.pick(['turnStart', 'turnEnd', 'roundEnd']), count: random.int(1, 2) },
  ]);

function addEffect(ctx, on) {
  const kind = ctx.random.pick(['thorns', 'banner', 'omen']);
  const until = ctx.random.int(0, 2) ? { until: anUntil(ctx) } : {};
  ctx.addEffect({ kind, on, data: { heat: 0 }, ...until });
}

function updateEffect(ctx, who) {
  const effect = ctx.effects(who).at(-1);
  const [data, until] = [{ heat: ctx.random.int(0, 9), unit: aUnit(ctx) }, anUntil(ctx)];
  return (
    !!effect && ctx.updateEffect(effect, ctx.random.pick([{ data }, { until }, { data, until }]))
  );
}

function strike(ctx, who) {
  note(ctx, ctx.trigger('struck', who, { amount: 1, unit: aUnit(ctx) }).amount);
  note(ctx, ctx.stat('might', who, 3, { by: who }));
}

export function triggers({ dice: { pick }, heat, someHooks }) {
  function struck(ctx, effect, blow) {
    blow.amount = blow.amount * 2 + effect.id;
    wear(ctx, blow.unit);
    heat(ctx, effect);
  }
  const effect = (scope, might) => ({
    ...someHooks(heat),
    ...scope,
    layer: pick([0, 0, 1, -1]),
    expire: heat,
    triggers: { struck },
    modify: { might },
  });
  const effectOrder = pick([
    undefined,
    (ctx) => ctx.random.int(0, 2),
    (ctx, { id, on }, moment) => [moment.length % 2 ? id : -id, ctx.stat('might', on, 1, {})],
  ]);
  return {
    moves: [addEffect, addEffect, updateEffect, strike],
    declarable: ['enchant', 'enchant'],
    rules: { effectOrder },
    effects: {
      thorns: effect({}, (_, { id }, value, { by }) => value + id + `${by}`.length),
      banner: effect({ scope: 'side' }, (_, __, value) => (value * 2) % 97),
      omen: effect({ scope: 'all' }, (ctx, _, value) => value - ctx.round),
    },
    feats: {
      enchant: {
        run(ctx) {
          if (!ctx.actors().length) return;
          if (ctx.state.fuel-- > 0)
            ctx.random.pick([addEffect, addEffect, updateEffect])(ctx, someone(ctx));
          if (ctx.actors().length) strike(ctx, someone(ctx));
        },
      },
    },
  };
}
