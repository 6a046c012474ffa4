// Two duellists draw from decks of their own, and spend one card or a pair each turn.
import { Battle, defineRules, type Context } from 'roundkeeper';

type Duellist = 'fox' | 'crow';
interface Game {
  state: Record<Duellist, number>;
  action: { feat: 'cut' } | { feat: 'mend' } | { feat: 'combo' };
  actor: Duellist;
  result: Duellist;
}

function wound(ctx: Context<Game>, damage: number) {
  const foe = ctx.actor === 'fox' ? 'crow' : 'fox';
  ctx.state[foe] -= damage;
  if (ctx.state[foe] <= 0) ctx.endBattle(ctx.actor);
}

export const rules = defineRules<Game>({
  planning: 'onTurn',
  deck: { handSize: 3 },
  feats: {
    cut: { canDeclare: (_, { card }) => card !== undefined, run: (ctx) => wound(ctx, 2) },
    mend: { canDeclare: (_, { card }) => card !== undefined, run: (ctx) => ctx.state[ctx.actor]++ },
    combo: {
      canDeclare: (_, { card }) => (Array.isArray(card) && card.length === 2) || 'It takes a pair',
      run: (ctx) => wound(ctx, 5),
    },
  },
  ai(ctx) {
    const { hand } = ctx.deck(ctx.actor)!;
    const wild = hand.filter((card) => !card.feat).map((card) => card.id);
    if (wild.length >= 2) return [{ feat: 'combo', card: wild.slice(0, 2) }];
    const card = hand.find((each) => each.feat === 'cut') ?? hand.find((each) => each.feat)!;
    return [{ feat: card.feat === 'cut' ? 'cut' : 'mend', card: card.id }];
  },
});

export const deck = [
  ...['cut1', 'cut2', 'cut3'].map((id) => ({ id, feat: 'cut' })),
  { id: 'mend1', feat: 'mend' },
  ...['wild1', 'wild2'].map((id) => ({ id })), // with no feat, a card pays for any
];

const battle = new Battle(rules, {
  seed: 'duel',
  state: { fox: 12, crow: 12 },
  actors: [
    { id: 'fox', deck },
    { id: 'crow', deck },
  ],
});
battle.on('actionEnd', ({ actor, action }) => {
  const { fox, crow } = battle.state;
  console.log(`${actor} plays ${String(action.card)} as ${action.feat}: fox ${fox}, crow ${crow}`);
});
while (battle.runRound() === 'roundEnd');
console.log(`${battle.result} wins in round ${battle.round}`);
