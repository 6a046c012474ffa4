// A hero's round: pick two cards or rest, and then play the top of one and the bottom of the other.
import { moveAll, removeCard, type FeatOf, type QueryContext } from 'roundkeeper';
import { CARDS, type CardId } from './cards.js';
import { CELLS, foes, gap, unit } from './corridor.js';
import type { Game } from './types.js';

export const pick: FeatOf<Game, 'pick'> = {
  options(ctx) {
    const hand = ctx.deck(ctx.actor)!.hand.map(({ id }) => id);
    return hand.flatMap((lead) =>
      hand.filter((id) => id !== lead).map((id) => ({ feat: 'pick' as const, pair: [lead, id] })),
    );
  },
  // A secret action is seen once it plays, so this is the reveal. It names no `card`, or the pair
  // would be discarded now: `play` reserves them, until the hero's turn is over.
  run(ctx, { pair }) {
    unit(ctx).shown = [...pair];
    ctx.enqueue({ feat: 'play', card: pair });
  },
};

export const rest: FeatOf<Game, 'rest'> = {
  options: () => [{ feat: 'rest' }],
  canDeclare: (ctx) => ctx.deck(ctx.actor)!.discard.length >= 2 || 'A rest takes two discards',
  run(ctx) {
    const deck = ctx.deck(ctx.actor)!;
    const lost = ctx.random.pick(deck.discard);
    removeCard(deck, lost);
    moveAll(deck.discard, deck.hand);
    ctx.cue(`${ctx.actor} rests, and loses ${lost.id}`);
  },
};

export const play: FeatOf<Game, 'play'> = {
  internal: true,
  waits: true,
  *run(ctx) {
    ctx.ask(ctx.actor);
    // Without this, the feat would end and discard its cards before the hero was asked.
    yield* ctx.playQueued();
  },
};

const shown = (ctx: QueryContext<Game>) => unit(ctx).shown ?? [];

/** A half uses up its kind of half and its card, which leaves the other half of the other card. */
const costOf =
  (half: 'top' | 'bottom') =>
  (ctx: QueryContext<Game>, { from }: { from: CardId }) => ({
    budget: 1,
    [half]: 1,
    [from === shown(ctx)[0] ? 'lead' : 'second']: 1,
  });

export const attack: FeatOf<Game, 'attack'> = {
  targeted: true,
  cost: costOf('top'),
  options: (ctx) =>
    shown(ctx).flatMap((from) => {
      const { top } = CARDS[from];
      const near = foes(ctx).filter((id) => top !== 'summon' && gap(ctx, id) <= top.range);
      return near.map((target) => ({ feat: 'attack' as const, from, target }));
    }),
  run(ctx, { from, target }) {
    const { top } = CARDS[from];
    if (top !== 'summon') ctx.followUp({ feat: 'strike', target, power: top.power });
  },
};

export const summon: FeatOf<Game, 'summon'> = {
  cost: costOf('top'),
  options: (ctx) =>
    shown(ctx)
      .filter((from) => CARDS[from].top === 'summon')
      .map((from) => ({ feat: 'summon' as const, from })),
  run(ctx, { from }) {
    // The card is lost, not discarded, so there is only ever one wisp.
    const deck = ctx.deck(ctx.actor)!;
    const card = deck.reserved.find(({ id }) => id === from);
    if (card) removeCard(deck, card);
    ctx.state.units.wisp = { hp: 3, at: unit(ctx).at, owner: ctx.actor };
    ctx.join({ id: 'wisp', side: ctx.actor });
  },
};

export const move: FeatOf<Game, 'move'> = {
  targeted: true,
  cost: costOf('bottom'),
  options: (ctx) =>
    shown(ctx).flatMap((from) => {
      const { at } = unit(ctx);
      const near = CELLS.filter((cell) => cell !== at && Math.abs(cell - at) <= CARDS[from].move);
      return near.map((target) => ({ feat: 'move' as const, from, target }));
    }),
  run(ctx, { target }) {
    unit(ctx).at = target;
    ctx.cue(`${ctx.actor} moves to ${target}`);
  },
};
