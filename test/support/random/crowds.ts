// Rules that touch many actors in one step, where the order in which the battle walks them shows.
import { discardHand, drawCards } from 'roundkeeper';

const MOVES = {
  discard: (ctx, who) => void (ctx.deck(who) && discardHand(ctx.deck(who))),
  draw: (ctx, who) => void (ctx.deck(who) && drawCards(ctx.deck(who), 1, ctx.random.float)),
};

export function crowds({ moves }) {
  /** Makes one of the rules' moves for everyone, or for a side. */
  function sweep(ctx, who) {
    const move = ctx.random.pick(
      [...moves, ...Object.values(MOVES)].filter((each) => each !== sweep),
    );
    for (const id of ctx.actors(ctx.random.pick([undefined, undefined, ctx.sideOf(who)])))
      if (ctx.has(id)) move(ctx, id);
  }
  return {
    moves: [...Object.values(MOVES), sweep],
    declarable: ['storm'],
    feats: {
      storm: { run: (ctx) => void (ctx.state.fuel-- > 0 && sweep(ctx, ctx.actor)) },
    },
  };
}
