// A deckbuilder's fight: a lamplighter with ten cards and two relics, against two things in an alley.
import { Battle, defineRules, discardHand, drawCards, type BattleOptions } from 'roundkeeper';
import { play } from './cards.js';
import { attack, hit } from './combat.js';
import { effects, stack } from './effects.js';
import { showIntents } from './foes.js';
import { HERO, type CardName, type Game } from './types.js';

const ENERGY = 3;
const HAND = 5;

export const rules = defineRules<Game>({
  planning: 'onTurn',
  // Nothing is dealt: the hero draws a new hand on each turn.
  deck: { handSize: 0, refill: 'never' },
  ai: (ctx) => ctx.state.units[ctx.actor]!.intent,
  effects,
  feats: {
    play,
    hit,
    bite: { internal: true, waits: true, run: (ctx, { damage }) => attack(ctx, HERO, damage) },
    seethe: { internal: true, run: (ctx) => stack(ctx, ctx.actor, 'fury', 3) },
    burst: { internal: true, waits: true, outlivesActor: true, run: (ctx) => attack(ctx, HERO, 5) },
  },
  hooks: {
    battleStart(ctx) {
      for (const kind of ctx.state.relics) ctx.addEffect({ kind, on: HERO, data: 0 });
    },
    roundStart: showIntents,
    turnStart(ctx) {
      if (ctx.actor !== HERO) return;
      ctx.state.units[HERO]!.block = 0;
      ctx.state.energy = ENERGY;
      drawCards(ctx.deck(HERO)!, HAND);
    },
    turnEnd(ctx) {
      const deck = ctx.deck(ctx.actor);
      if (deck) discardHand(deck);
    },
    cardsMoved(ctx, { cards, from, to }) {
      // A card drawn through a reshuffle comes from the discards; a retracted one is no draw.
      if (to !== 'hand' || from === 'reserved') return;
      for (const card of cards) ctx.trigger('drew', ctx.actor, card);
    },
    battleEnd: (ctx) => ctx.trigger('battleEnded', HERO),
  },
});

/** The hero, with a deck of these cards. */
export function newHero(names: CardName[]) {
  return { id: HERO, side: 'hero', deck: names.map((name, i) => ({ id: `${name}-${i}`, name })) };
}

export function newBattle(seed: number | string, options?: Partial<BattleOptions<Game>>) {
  const basics: CardName[] = ['poke', 'poke', 'poke', 'shutter', 'shutter', 'soot', 'soot'];
  return new Battle(rules, {
    seed,
    state: {
      units: {
        [HERO]: { hp: 30, block: 0 },
        puffball: { hp: 14, block: 0 },
        gutterhound: { hp: 36, block: 0 },
      },
      energy: 0,
      relics: ['abacus', 'teapot'],
    },
    actors: [
      newHero([...basics, 'stoke', 'flare', 'rummage']),
      { id: 'puffball', side: 'foes' },
      { id: 'gutterhound', side: 'foes' },
    ],
    ...options,
  });
}
