// The hooks for a battle's start and end, dropped actions and moved cards.
import { note } from './pieces.js';

function moveCard(ctx, who) {
  const deck = ctx.deck(who);
  const from = deck?.[ctx.random.pick(['draw', 'hand', 'discard'])];
  if (from?.length) deck[ctx.random.pick(['draw', 'hand', 'discard', 'removed'])].push(from.pop());
}

export function notices({ dice: { chance }, move, sometimes }) {
  const hooks = {
    battleStart: move,
    battleEnd: (ctx) => note(ctx, ctx.random.int(0, 9)),
    actionDropped(ctx, { feat }, reason) {
      note(ctx, [ctx.actor, feat, reason]);
      sometimes(ctx);
    },
    cardsMoved(ctx, { actor, cards, from, to }) {
      note(ctx, [actor, cards.length, from, to]);
      // It queues nothing, since the cause that a follow-up would get here is not pinned.
      note(ctx, ctx.random.int(0, 9));
    },
  };
  return {
    moves: [moveCard],
    deck: { events: chance(0.7) },
    hooks: Object.fromEntries(Object.entries(hooks).filter(() => chance(0.6))),
  };
}
