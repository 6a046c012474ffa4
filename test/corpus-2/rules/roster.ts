// Actors that change sides, sit on the bench, or act after they have left.
import { deed, note, remember, SIDES } from './pieces.js';

const MOVES = {
  changeSide: (ctx, who) => ctx.updateActor(who, { side: ctx.random.pick(SIDES) }),
  bench: (ctx, who) => ctx.updateActor(who, { takesTurns: ctx.random.int(0, 1) === 1 }),
  changeBoth: (ctx, who) =>
    ctx.updateActor(who, { side: ctx.random.pick(SIDES), takesTurns: ctx.random.int(0, 2) > 0 }),
  lastWord: (ctx, who) => remember(ctx, ctx.followUp(deed(ctx), who, { last: true })),
  die(ctx, who) {
    const early = ctx.random.int(0, 1);
    if (early) ctx.leave(who);
    remember(ctx, ctx.followUp({ feat: 'wave' }, who, { last: ctx.random.int(0, 1) === 1 }));
    if (!early) ctx.leave(who);
  },
};

export const roster = ({ move }) => ({
  moves: Object.values(MOVES),
  declarable: ['wave'],
  feats: {
    wave: {
      targeted: 'optional',
      outlivesActor: true,
      options: (ctx) => ctx.actors(),
      run(ctx, { target }) {
        note(ctx, [target, ctx.sideOf(ctx.actor)]);
        move(ctx);
      },
    },
  },
});
