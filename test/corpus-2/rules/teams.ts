// Rules that read, end and pay for the turns of others, and that say who may declare or finish.
import { deed, mayDeclare, note, someone } from './pieces.js';

function look(ctx, who) {
  note(ctx, [ctx.actors().map((id) => ctx.turnOf(id)), ctx.budget(who), ctx.paid]);
  note(ctx, [ctx.stage, ctx.beat.map(({ id, actor, action }) => [id, actor, action.feat])]);
}

const addBudget = (ctx, who) => ctx.addBudget(who, ctx.random.pick([1, 1, 2, -1, -5]));

/** Someone answers an action before it starts, which in a beat holds all the others up. */
function react(ctx, asks) {
  if (!ctx.actors().length || ctx.random.int(0, 1) || ctx.state.fuel-- <= 0) return;
  const who = someone(ctx);
  ctx.random.pick([
    () => ctx.offer(who, [deed(ctx)]),
    () => asks && ctx.ask(who),
    () => ctx.followUp(deed(ctx), who),
    () => ctx.cancelAction(ctx.random.pick([ctx.actionId, ...ctx.beat.map(({ id }) => id)])),
    () => ctx.leave(who),
  ])();
}

export const teams = ({ dice: { chance }, asks, move }) => ({
  moves: [look, ...(asks ? [] : [addBudget, addBudget]), (ctx, who) => ctx.endTurn(who)],
  hooks: chance(0.5) ? { beforeAction: (ctx) => react(ctx, asks) } : {},
  declarable: ['rally'],
  rules: {
    ...(chance(0.5) && { canDeclare: (ctx, action) => mayDeclare(ctx, action) || 'Not now' }),
    ...(chance(0.5) && {
      canCommit: (ctx) => ctx.queued(ctx.actor).length > 0 || ctx.state.sum % 4 > 0 || 'Act first',
    }),
  },
  feats: {
    rally: {
      run(ctx) {
        look(ctx, ctx.actor);
        if (!asks && ctx.actors().length && ctx.state.fuel-- > 0)
          addBudget(ctx, ctx.random.pick(ctx.actors()));
        move(ctx);
      },
    },
  },
});
