import { discardCard, drawCards, removeCard } from 'roundkeeper';
import type { Context, FeatOf, QueryContext } from 'roundkeeper';
import { attack } from './combat.js';
import { stack } from './effects.js';
import type { CardName, Game } from './types.js';

interface CardRules {
  /** An `'X'` takes all the energy that is left. */
  cost: number | 'X';
  aimed?: boolean;
  exhausts?: boolean;
  run: (ctx: Context<Game>, play: { target: string; paid: number }) => void | Generator<never>;
}

const CARDS: Record<CardName, CardRules> = {
  poke: { cost: 1, aimed: true, run: (ctx, { target }) => attack(ctx, target, 6) },
  shutter: { cost: 1, run: (ctx) => void (ctx.state.units[ctx.actor]!.block += 5) },
  soot: { cost: 1, aimed: true, run: (ctx, { target }) => stack(ctx, target, 'smoulder', 3) },
  stoke: { cost: 0, exhausts: true, run: (ctx) => stack(ctx, ctx.actor, 'fury', 2) },
  flare: {
    cost: 'X',
    *run(ctx, { paid }) {
      for (let i = 0; i < paid; i++) {
        for (const foe of ctx.actors('foes')) yield* attack(ctx, foe, 4);
      }
    },
  },
  rummage: {
    cost: 1,
    aimed: true,
    *run(ctx, { target }) {
      const deck = ctx.deck(ctx.actor)!;
      yield* attack(ctx, target, 4);
      drawCards(deck, 2);
      const [card] = yield* ctx.choose(ctx.actor, 'discard', deck.hand);
      if (card) discardCard(deck, card);
    },
  },
};

/** A card is in the hand until it is declared, and reserved from then on. */
function held(ctx: QueryContext<Game>, id: string) {
  const { hand, reserved } = ctx.deck(ctx.actor)!;
  return [...hand, ...reserved].find((card) => card.id === id);
}

export const play: FeatOf<Game, 'play'> = {
  targeted: 'optional',
  waits: true,
  options: (ctx) =>
    ctx.deck(ctx.actor)!.hand.flatMap(({ id, name }) => {
      const action = { feat: 'play' as const, card: id };
      return CARDS[name].aimed
        ? ctx.actors('foes').map((target) => ({ ...action, target }))
        : action;
    }),
  canRun(ctx, action) {
    const card = held(ctx, action.card);
    if (!card) return 'It takes one card';
    const { cost, aimed } = CARDS[card.name];
    if (aimed && !ctx.actors('foes').some((id) => id === action.target)) return 'Aim it at a foe';
    return cost === 'X' || cost <= ctx.state.energy || 'Not enough energy';
  },
  run(ctx, { card: id, target = ctx.actor }) {
    const card = held(ctx, id)!;
    const { cost, exhausts, run } = CARDS[card.name];
    const paid = cost === 'X' ? ctx.state.energy : cost;
    ctx.state.energy -= paid;
    if (exhausts) removeCard(ctx.deck(ctx.actor)!, card);
    return run(ctx, { target, paid });
  },
};
