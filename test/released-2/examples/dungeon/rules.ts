// A card-driven dungeon in one corridor. Heroes pick two cards in secret, and aim them on their turn.
import { Battle, byInitiative, defineRules } from 'roundkeeper';
import { discardHand, drawCards, makeDeck, reshuffle } from 'roundkeeper';
import type { Action, BattleOptions, Context, Deck, QueryContext } from 'roundkeeper';

/** The leading card gives the initiative and the `power`; the second gives the `stride`. */
const CARDS = {
  jab: { initiative: 20, power: 2, stride: 3 },
  lunge: { initiative: 35, power: 3, stride: 2 },
  brace: { initiative: 50, power: 2, stride: 1 },
  cleave: { initiative: 70, power: 4, stride: 1 },
  spark: { initiative: 20, power: 2, stride: 2 },
  drift: { initiative: 40, power: 1, stride: 4 },
  beckon: { initiative: 60, power: 1, stride: 1 },
  blaze: { initiative: 85, power: 4, stride: 1 },
};
type CardId = keyof typeof CARDS;
type Tactic = (typeof CARDS)[CardId];

const TACTICS: Tactic[] = [
  { initiative: 20, power: 1, stride: 2 },
  { initiative: 45, power: 2, stride: 1 },
  { initiative: 75, power: 3, stride: 1 },
];
const MOTH = { power: 1, stride: 2 };
const CELLS = [0, 1, 2, 3, 4, 5, 6, 7];
const DOOR = 4;
const LAST_ROUND = 12;

/** What a hero can do with the cards that it has played. */
type Aim =
  | { feat: 'move'; target: number }
  | { feat: 'strike'; target: string; power: number }
  | { feat: 'summon' };

export interface Game {
  state: {
    units: Record<string, { hp: number; at: number; owner?: string }>;
    /** All monsters follow the one card in this deck's hand. */
    tactics: Deck<Tactic>;
    /** Monsters behind the door. */
    lurking: string[];
  };
  action: { feat: 'play'; card: CardId[] } | { feat: 'rest' | 'hunt' } | Aim;
  choice: { aim: Aim };
  actor: string;
  card: { id: CardId };
  effect: 'bound';
  result: 'heroes' | 'monsters';
  view: Game['state']['units'];
}
type Query = QueryContext<Game>;

const unit = (ctx: Query, id = ctx.actor) => ctx.state.units[id]!;
const gap = (ctx: Query, id: string) => Math.abs(unit(ctx).at - unit(ctx, id).at);
const isMonster = (ctx: Query) => ctx.sideOf(ctx.actor) === 'monsters';
const foes = (ctx: Query) => ctx.actors(isMonster(ctx) ? 'heroes' : 'monsters');
const cardsOf = (action?: Action<Game>): CardId[] => (action?.feat === 'play' ? action.card : []);

function aims(ctx: Query, cards: CardId[]): Aim[] {
  const { power } = CARDS[cards[0]!];
  const { stride } = CARDS[cards[1]!];
  const cells = CELLS.filter((cell) => Math.abs(cell - unit(ctx).at) <= stride);
  const near = foes(ctx).filter((id) => gap(ctx, id) <= 1);
  return [
    ...cells.map((target): Aim => ({ feat: 'move', target })),
    ...near.map((target): Aim => ({ feat: 'strike', target, power })),
    ...(cards.includes('beckon') && !ctx.has('moth') ? [{ feat: 'summon' } as const] : []),
  ];
}

/** Lowest card first; on a tie heroes before monsters, then the lower second card. */
function initiative(ctx: Query): number[] {
  if (isMonster(ctx)) return [-ctx.state.tactics.hand[0]!.initiative, 0];
  const { owner } = unit(ctx);
  // A summon is first scored during its owner's turn, when the cards have left the queue.
  const choice = ctx.queued(owner ?? ctx.actor)[0] ?? ctx.cause;
  const [lead = 99, second = 99] = cardsOf(choice?.action).map((id) => CARDS[id].initiative);
  return [-lead, 1, -second, owner ? 1 : 0];
}

function wound(ctx: Context<Game>, id: string, power: number) {
  if ((unit(ctx, id).hp -= power) > 0) return;
  ctx.leave(id);
  if (!ctx.actors('heroes').length) ctx.endBattle('monsters');
  if (!ctx.actors('monsters').length && !ctx.state.lurking.length) ctx.endBattle('heroes');
}

export const rules = defineRules<Game>({
  planning: 'simultaneous',
  order: byInitiative({ score: initiative }),
  budget: 1,
  autoCommit: true,
  deck: { handSize: 4, refill: 'never' },
  view: (state) => state.units,
  ai: (ctx) => (ctx.deck(ctx.actor) ? undefined : { feat: 'hunt' }),
  feats: {
    play: {
      options(ctx) {
        const hand = ctx.deck(ctx.actor)?.hand.map(({ id }) => id) ?? [];
        const pairs = hand.flatMap((a) => hand.filter((b) => b !== a).map((b) => [a, b]));
        return pairs.map((card) => ({ feat: 'play' as const, card }));
      },
      canDeclare: (_, { card }) =>
        (Array.isArray(card) && card.length === 2) || 'It takes two cards',
      waits: true,
      // Up to two aims, of different kinds.
      *run(ctx, { card }) {
        const [first] = yield* ctx.choose(ctx.actor, 'aim', aims(ctx, card), { min: 0 });
        if (!first) return;
        yield* ctx.play(first);
        const others = aims(ctx, card).filter(({ feat }) => feat !== first.feat);
        const [second] = yield* ctx.choose(ctx.actor, 'aim', others, { min: 0 });
        if (second) yield* ctx.play(second);
      },
    },
    rest: {
      canDeclare: (_, { card }) => card === undefined || 'Only play takes cards',
      run(ctx) {
        const deck = ctx.deck(ctx.actor)!;
        reshuffle(deck, ctx.random.float);
        drawCards(deck, deck.draw.length, ctx.random.float);
      },
    },
    move: {
      targeted: true,
      internal: true,
      run(ctx, { target }) {
        unit(ctx).at = target;
        if (target < DOOR) return;
        for (const id of ctx.state.lurking.splice(0)) {
          ctx.join({ id, side: 'monsters' }, { late: 'next' });
        }
      },
    },
    strike: {
      targeted: true,
      internal: true,
      run: (ctx, { target, power }) => wound(ctx, target, power),
    },
    summon: {
      internal: true,
      run(ctx) {
        ctx.state.units.moth = { hp: 2, at: unit(ctx).at, owner: ctx.actor };
        ctx.join({ id: 'moth', side: 'heroes' });
        ctx.addEffect({ kind: 'bound', on: 'moth', endsWithSource: true });
      },
    },
    hunt: {
      internal: true,
      run(ctx) {
        const { power, stride } = isMonster(ctx) ? ctx.state.tactics.hand[0]! : MOTH;
        const [prey] = foes(ctx).sort((a, b) => gap(ctx, a) - gap(ctx, b));
        if (!prey) return;
        const steps = Math.min(stride, Math.max(0, gap(ctx, prey) - 1));
        unit(ctx).at += steps * Math.sign(unit(ctx, prey).at - unit(ctx).at);
        if (gap(ctx, prey) <= 1) wound(ctx, prey, power);
      },
    },
  },
  effects: { bound: { expire: (ctx) => ctx.leave(ctx.actor) } },
  hooks: {
    roundStart({ state: { tactics }, random }) {
      discardHand(tactics);
      drawCards(tactics, 1, random.float);
    },
    roundEnd: (ctx) => ctx.round === LAST_ROUND && ctx.endBattle('monsters'),
  },
});

/** Two heroes against two ghouls, with a third behind the door. */
export function newBattle(seed: number | string, options?: Partial<BattleOptions<Game>>) {
  const hero = (id: string, cards: CardId[]) => ({
    id,
    side: 'heroes',
    deck: cards.map((card) => ({ id: card })),
  });
  return new Battle(rules, {
    seed,
    state: {
      units: {
        warden: { hp: 10, at: 1 },
        caller: { hp: 7, at: 0 },
        ghoul: { hp: 4, at: 4 },
        gnawer: { hp: 4, at: 5 },
        lurker: { hp: 5, at: 7 },
      },
      // Starting in the discards, the cards are shuffled from the seed by the first draw.
      tactics: { ...makeDeck<Tactic>([]), discard: TACTICS.map((card) => ({ ...card })) },
      lurking: ['lurker'],
    },
    actors: [
      hero('warden', ['jab', 'lunge', 'brace', 'cleave']),
      hero('caller', ['spark', 'drift', 'beckon', 'blaze']),
      { id: 'ghoul', side: 'monsters' },
      { id: 'gnawer', side: 'monsters' },
    ],
    ...options,
  });
}
