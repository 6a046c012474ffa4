// Rules that read, end and pay for the turns of others, and that say who may declare or finish.
import { mayDeclare, note } from './pieces.js';

function look(ctx, who) {
  note(ctx, [ctx.actors().map((id) => ctx.turnOf(id)), ctx.budget(who), ctx.paid]);
  note(ctx, [ctx.stage, ctx.beat.map(({ id, actor, action }) => [id, actor, action.feat])]);
}

const addBudget = (ctx, who) => ctx.addBudget(who, ctx.random.pick([1, 1, 2, -1, -5]));

export const teams = ({ dice: { chance }, move }) => ({
  moves: [look, addBudget, addBudget, (ctx, who) => ctx.endTurn(who)],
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
        if (ctx.actors().length && ctx.state.fuel-- > 0)
          addBudget(ctx, ctx.random.pick(ctx.actors()));
        move(ctx);
      },
    },
  },
});
