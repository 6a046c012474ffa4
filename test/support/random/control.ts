// Rules that steer play: they play what they have queued, end the round and repeat a stage.
import { deed, note, someone } from './pieces.js';

function look(ctx, who) {
  note(ctx, [ctx.state.ids.map((id) => ctx.isPending(id)), ctx.isPending(ctx.cause?.id ?? 0)]);
  for (const { effect, value } of ctx.statSteps('might', who, 3, {})) note(ctx, [effect.id, value]);
}

const QUEUERS = [
  (ctx, who) => ctx.followUp(deed(ctx), who, { last: ctx.random.chance(0.3) }),
  (ctx, who) => ctx.offer(who, [deed(ctx), deed(ctx)]),
  (ctx, who) => ctx.ask(who),
  (ctx, who) => ctx.trigger('struck', who, { amount: 1 }),
];

const playingQueued = (feat, move) => ({
  ...feat,
  waits: true,
  *run(ctx, action) {
    yield* feat.run(ctx, action);
    for (let waits = ctx.random.int(0, 2); waits > 0 && ctx.state.patience-- > 0; waits--) {
      if (ctx.actors().length) ctx.random.pick(QUEUERS)(ctx, someone(ctx));
      move(ctx);
      yield* ctx.playQueued();
      note(ctx, ctx.actionId);
    }
  },
});

/** The `stageEnd` hook says whether its stage comes again, a few times a round at most. */
function withEncores({ stages, hooks }, { chance }) {
  const again = (ctx) => ctx.state.encore === ctx.stage;
  return {
    stages: stages.map((stage) => (chance(0.7) ? { ...stage, again } : stage)),
    hooks: {
      ...hooks,
      roundStart(ctx) {
        ctx.state.encores = 2;
        hooks.roundStart(ctx);
      },
      stageEnd(ctx) {
        ctx.state.encore = ctx.random.chance(0.4) && ctx.state.encores-- > 0 && ctx.stage;
        hooks.stageEnd?.(ctx);
      },
    },
  };
}

export function withControl(rules, { dice, moves, move, passes }) {
  moves.push(look);
  if (passes[0].orderName !== 'charge' && dice.chance(0.7)) moves.push((ctx) => ctx.endRound());
  return {
    ...rules,
    feats: { ...rules.feats, dance: playingQueued(rules.feats.dance, move) },
    ...(rules.stages && withEncores(rules, dice)),
  };
}
