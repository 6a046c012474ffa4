// Feats that wait for other actions and for choices.
import { asPawns, tread } from './frozen.js';
import { deed, fail, LOW_LIMIT, note, SIDES, somePicks, wear } from './pieces.js';

/** Objects of the state, secret cards, ids, or nothing. */
const someOptions = (ctx, who) =>
  ctx.random.pick([
    ctx.state.units,
    ctx.state.units,
    (ctx.has(who) && ctx.deck(who)?.hand) || [],
    asPawns(ctx.state, ctx.actors()),
  ]);

const aCount = (ctx) =>
  ctx.random.pick([{}, {}, { min: 0 }, { min: 2 }, { min: 0, max: 3 }, { max: Infinity }]);

/** The actor of the feat may have left by now. */
const anyone = (ctx) => ctx.random.pick([ctx.actor, ...ctx.actors()]);

function use(ctx, picked) {
  note(ctx, picked.length);
  for (const item of picked) {
    if (typeof item !== 'object') note(ctx, item);
    else if ('pawn' in item) {
      note(ctx, item.pawn);
      tread(ctx, item);
    } else wear(ctx, item);
  }
}

function* play(ctx) {
  note(ctx, yield* ctx.play(deed(ctx), anyone(ctx)));
}

function* nest(ctx) {
  note(ctx, yield* ctx.play({ feat: 'scheme' }, anyone(ctx)));
}

function* choose(ctx) {
  const who = anyone(ctx);
  const prompt = ctx.random.pick(['keep', 'drop']);
  use(ctx, yield* ctx.choose(who, prompt, someOptions(ctx, who), aCount(ctx)));
}

function* chooseAll(ctx) {
  const asked = [...new Set([anyone(ctx), anyone(ctx), anyone(ctx)])];
  const choices = asked.map((actor) => ({
    actor,
    options: someOptions(ctx, actor),
    ...aCount(ctx),
  }));
  for (const picked of yield* ctx.chooseAll('vote', choices)) use(ctx, picked);
}

function* pose(ctx) {
  yield { pose: ctx.random.int(1, 6) };
  // Not every cue comes with a change that a checksum would show.
  if (ctx.random.int(0, 1)) yield { pose: 0 };
}

export function waits({ dice: { pick, int, chance }, move, sometimes }) {
  const played = pick([undefined, [], ['red'], ['blue', 0], SIDES]);
  const tidies = chance(0.5);
  function aiChoose(ctx, request) {
    if (!played.includes(request.side)) return undefined;
    return ctx.random.int(0, 9) ? somePicks(ctx.random, request) : fail();
  }
  const scheme = {
    waits: true,
    *run(ctx, { unit, tile }) {
      try {
        // It has fuel of its own, so that it still waits when the moves have used theirs up.
        for (let steps = ctx.random.int(1, 3); steps > 0 && ctx.state.patience-- > 0; steps--) {
          yield* ctx.random.pick([play, play, nest, choose, choose, chooseAll, pose])(ctx);
          wear(ctx, unit);
          tread(ctx, tile);
          if (ctx.random.int(0, 1)) move(ctx);
        }
      } finally {
        note(ctx, ctx.actionId);
        if (tidies) sometimes(ctx);
      }
    },
  };
  return {
    declarable: ['scheme', 'scheme', 'plot'],
    // So low a limit takes honest feats for loops, which are then broken in mid-wait.
    rules: {
      ...(played && { aiChoose }),
      ...(chance(0.15) && { limits: { steps: int(2, LOW_LIMIT) } }),
    },
    feats: { scheme, plot: { ...scheme, outlivesActor: chance(0.5) } },
  };
}
