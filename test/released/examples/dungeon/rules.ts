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

export interface Game {
  state: {
    units: Record<string, { hp: number; at: number; owner?: string }>;
    /** All monsters follow the one card in this deck's hand. */
    tactics: Deck<Tactic>;
    /** Monsters behind the door. */
    lurking: string[];
    /** The feats used in the present turn. */
    used: string[];
  };
  action:
    | { feat: 'play'; card: CardId[] }
    | { feat: 'move'; target: number }
    | { feat: 'strike'; target: string }
    | { feat: 'rest' | 'summon' | 'hunt' };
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
/** While a hero aims, the `play` that asked for it is the cause. */
const played = (ctx: Query) => cardsOf(ctx.cause?.action).map((id) => CARDS[id]);
const cardless = ({ card }: Action<Game>) => card === undefined || 'Only play takes cards';
const planning = (ctx: Query) => !ctx.cause || 'The cards are already on the table';
const aiming = (ctx: Query, action: Action<Game>) =>
  ctx.cause ? cardless(action) : 'Play two cards first';
const once = (ctx: Query, { feat }: Action<Game>) =>
  !ctx.state.used.includes(feat) || `Only one ${feat} a turn`;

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
  budget: 2,
  autoCommit: true,
  deck: { handSize: 4, refill: 'never' },
  view: (state) => state.units,
  ai: (ctx) => (ctx.deck(ctx.actor) ? undefined : { feat: 'hunt' }),
  feats: {
    play: {
      cost: 2,
      options(ctx) {
        const hand = ctx.deck(ctx.actor)?.hand.map(({ id }) => id) ?? [];
        const pairs = hand.flatMap((a) => hand.filter((b) => b !== a).map((b) => [a, b]));
        return pairs.map((card) => ({ feat: 'play' as const, card }));
      },
      canDeclare: (ctx, { card }) =>
        Array.isArray(card) && card.length === 2 ? planning(ctx) : 'It takes two cards',
      run: (ctx) => ctx.ask(ctx.actor),
    },
    rest: {
      cost: 2,
      canDeclare: (ctx, action) => (ctx.cause ? planning(ctx) : cardless(action)),
      run(ctx) {
        const deck = ctx.deck(ctx.actor)!;
        reshuffle(deck, ctx.random.float);
        drawCards(deck, deck.draw.length, ctx.random.float);
      },
    },
    move: {
      targeted: true,
      options: () => CELLS,
      canDeclare: (ctx, action) =>
        CELLS.includes(action.target) ? aiming(ctx, action) : 'No such cell',
      canRun: (ctx, action) =>
        Math.abs(action.target - unit(ctx).at) > played(ctx)[1]!.stride
          ? 'Too far'
          : once(ctx, action),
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
      options: foes,
      canDeclare: aiming,
      canRun: (ctx, action) =>
        foes(ctx).includes(action.target) && gap(ctx, action.target) <= 1
          ? once(ctx, action)
          : 'No such foe in reach',
      run: (ctx, { target }) => wound(ctx, target, played(ctx)[0]!.power),
    },
    summon: {
      canDeclare: (ctx, action) =>
        played(ctx).includes(CARDS.beckon) ? cardless(action) : 'It takes the beckon card',
      canRun: (ctx) => !ctx.has('moth') || 'The moth is already here',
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
    turnStart: (ctx) => (ctx.state.used = []),
    afterAction: (ctx, { feat }) => ctx.state.used.push(feat),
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
      used: [],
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
