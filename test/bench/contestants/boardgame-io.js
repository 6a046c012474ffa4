import { createRequire } from 'node:module';
import { feats, inOrder } from '../workload.js';

// Its entry points are folders, which only `require` resolves.
const require = createRequire(import.meta.url);
const { Client } = require('boardgame.io/client');
const { TurnOrder } = require('boardgame.io/core');

/** A local client without undo or debug panel. An actor is a player, and an action a move. */
export function create(actors) {
  const order = inOrder(actors);
  const client = Client({
    numPlayers: actors.length,
    debug: false,
    game: {
      setup: () => ({ sum: 0 }),
      disableUndo: true,
      turn: { order: TurnOrder.CUSTOM(order.map(({ id }) => String(id))), maxMoves: 3 },
      moves: {
        strike({ G, ctx }, target) {
          if (ctx.playOrderPos === 0) G.sum = 0;
          feats.strike(G, Number(ctx.currentPlayer), { target });
        },
        rest: ({ G, ctx }) => feats.rest(G, Number(ctx.currentPlayer)),
        walk: ({ G, ctx }, target) => feats.walk(G, Number(ctx.currentPlayer), { target }),
      },
    },
  });
  client.start();
  return {
    // Its log grows with every move and would slow the later samples.
    reset: () => client.reset(),
    round() {
      for (const { id } of order) {
        client.moves.strike(id ^ 1);
        client.moves.rest();
        client.moves.walk(id + 2);
      }
      return client.getState().G.sum;
    },
  };
}
