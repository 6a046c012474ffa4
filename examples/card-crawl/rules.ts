// A dungeon crawl with cards: two heroes clear the vermin out of a flooded archive.
import { Battle, byInitiative, defineRules } from 'roundkeeper';
import { discardHand, drawCards, makeDeck, reshuffle } from 'roundkeeper';
import type { BattleOptions, Deck, QueryContext } from 'roundkeeper';
import { CARDS, HANDS, LUCK, TACTICS, type SharedCard } from './cards.js';
import { hunt, strike } from './combat.js';
import { fall, party, unit } from './corridor.js';
import { attack, move, pick, play, rest, summon } from './heroes.js';
import type { Game } from './types.js';

const RESTING = 99;
const ONCE_A_ROUND = { size: 1, refill: 'roundStart' } as const;

const isHero = (ctx: QueryContext<Game>) => ctx.deck(ctx.actor) !== undefined;

const sharedDecks = ({ tactics, luck }: Game['state']): Deck<SharedCard>[] => [
  ...Object.values(tactics),
  luck,
];

/** The lowest card goes first. A summon has its owner's score, and wins the tie. */
function score(ctx: QueryContext<Game>) {
  const { breed, owner } = unit(ctx);
  if (breed) return [-ctx.state.tactics[breed].hand[0]!.initiative, 0];
  const lead = unit(ctx, owner).shown?.[0];
  return [-(lead ? CARDS[lead].initiative : RESTING), owner ? 2 : 1];
}

export const rules = defineRules<Game>({
  stages: [
    { name: 'pick', planning: 'simultaneous', budget: 1, feats: ['pick', 'rest'] },
    {
      name: 'act',
      order: byInitiative({ score }),
      budget: 2,
      feats: ['hunt'],
      plays: ['play', 'hunt'],
    },
  ],
  resources: { top: ONCE_A_ROUND, bottom: ONCE_A_ROUND, lead: ONCE_A_ROUND, second: ONCE_A_ROUND },
  autoCommit: true,
  deck: { handSize: 6, refill: 'never' },

  feats: { pick, rest, play, attack, summon, move, hunt, strike },
  featsOf(ctx) {
    if (!isHero(ctx)) return ['hunt'];
    return ctx.stage === 'pick' ? ['pick', 'rest'] : ['attack', 'summon', 'move'];
  },
  onlyOptions: true,
  canCommit: (ctx) =>
    ctx.stage !== 'pick' || ctx.queued(ctx.actor).length > 0 || 'Pick two cards, or rest',
  ai(ctx) {
    if (isHero(ctx)) return undefined;
    return ctx.stage === 'act' ? { feat: 'hunt' } : [];
  },

  // `decks` keeps the order of the shared decks from previews and bots, and `view` from players.
  decks: sharedDecks,
  view: ({ units, tactics }) => ({
    units,
    tactics: Object.fromEntries(Object.entries(tactics).map(([of, deck]) => [of, deck.hand[0]])),
  }),

  hooks: {
    battleStart(ctx) {
      for (const deck of sharedDecks(ctx.state)) reshuffle(deck, ctx.random.float);
    },
    // The monsters draw only once the heroes have picked.
    stageStart({ stage, state, random }) {
      if (stage !== 'act') return;
      for (const deck of Object.values(state.tactics)) drawCards(deck, 1, random.float);
    },
    roundEnd(ctx) {
      for (const deck of sharedDecks(ctx.state)) {
        discardHand(deck);
        if (deck.discard.some((card) => card.reshuffles)) reshuffle(deck, ctx.random.float);
      }
      for (const id of party(ctx)) {
        delete ctx.state.units[id]!.shown;
        // A hero who can neither pick nor rest is exhausted.
        const deck = ctx.deck(id);
        if (deck && deck.hand.length < 2 && deck.discard.length < 2) fall(ctx, id);
      }
    },
  },
});

export function newBattle(seed: number | string, options?: Partial<BattleOptions<Game>>) {
  return new Battle(rules, {
    seed,
    state: {
      units: {
        porter: { hp: 10, at: 1 },
        chandler: { hp: 8, at: 0 },
        skitter: { hp: 4, at: 4, breed: 'silverfish' },
        glint: { hp: 4, at: 5, breed: 'silverfish' },
        blight: { hp: 10, at: 7, breed: 'mould' },
      },
      tactics: { silverfish: makeDeck(TACTICS.silverfish), mould: makeDeck(TACTICS.mould) },
      luck: makeDeck(LUCK),
    },
    actors: [
      // With no `side`, each hero is a side of its own, and cannot see the other's hand or pick.
      ...Object.entries(HANDS).map(([id, hand]) => ({ id, deck: hand.map((id) => ({ id })) })),
      ...['skitter', 'glint', 'blight'].map((id) => ({ id, side: 'monsters' })),
    ],
    ...options,
  });
}
