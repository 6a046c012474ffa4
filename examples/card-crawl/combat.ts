// How monsters and summons fight, and how any blow lands.
import { discardHand, drawCards, removeCard, type FeatOf } from 'roundkeeper';
import { fall, foes, gap, unit } from './corridor.js';
import type { Game } from './types.js';

const WISP = { move: 2, power: 2 };

/** Closes in on the nearest foe, and strikes it if it is then within a cell. */
export const hunt: FeatOf<Game, 'hunt'> = {
  run(ctx) {
    const self = unit(ctx);
    const { move, power } = (self.breed && ctx.state.tactics[self.breed].hand[0]) ?? WISP;
    const [target] = foes(ctx);
    if (!target) return;
    const steps = Math.min(move, gap(ctx, target) - 1);
    if (steps > 0) {
      self.at += steps * Math.sign(unit(ctx, target).at - self.at);
      ctx.cue(`${ctx.actor} moves to ${self.at}`);
    }
    if (gap(ctx, target) <= 1) ctx.followUp({ feat: 'strike', target, power });
  },
};

export const strike: FeatOf<Game, 'strike'> = {
  targeted: true,
  internal: true,
  waits: true,
  *run(ctx, { target, power }) {
    const luck = drawCards(ctx.state.luck, 1, ctx.random.float)[0]!;
    discardHand(ctx.state.luck);
    const damage = Math.max(0, power * luck.times + luck.plus);
    yield `${ctx.actor} strikes ${target} with ${power}, and draws ${luck.name}: ${damage} damage`;
    if (!damage) return;

    // The two cards in play are reserved, not in the hand, so they cannot be lost.
    const deck = ctx.deck(target);
    const [lost] = yield* ctx.choose(target, 'lose', deck?.hand ?? [], { min: 0 });
    if (deck && lost) {
      removeCard(deck, lost);
      yield `${target} loses ${lost.id} to stop it`;
    } else if ((unit(ctx, target).hp -= damage) <= 0) fall(ctx, target);
  },
};
