// Games that keep keys of their own, under names that commit 10b7ffa left free. They mean nothing to the library.
import {
  Battle,
  defineRules,
  type Action,
  type Context,
  type Feat,
  type GameTypes,
  type QueryContext,
  type Rules,
} from 'roundkeeper';

export interface OwnKeys {
  state: { log: string[] };
  action: { feat: 'mine'; resource: string } | { feat: 'rest' };
  effect: 'frost';
  resource: { gold: number };
  resources: string[];
  carried: boolean;
  frozen: number;
  renamed: string;
  decks: number;
}

/** Here `resource` is a union of names, and the rules have no resources. Its feats' `cost` has the wider type. */
export interface OwnNames extends GameTypes {
  state: { log: string[] };
  action: { feat: 'rest' };
  resource: 'wood' | 'ore';
}

const log = (ctx: Context<OwnKeys>, line: string) => ctx.state.log.push(line);

// Written apart from the rules, as only a literal in place is checked for keys that are unknown.
const mine = {
  cost: 1,
  resource: 'gold',
  resources: { gold: 3 },
  carried: true,
  frozen: false,
  again: true,
  menu: 'Work',
  pay: 2,
  run: (ctx: Context<OwnKeys>, action: { resource: string }) => log(ctx, action.resource),
};
const rest = { cost: () => 1, run() {} };
const frost = {
  frozen: true,
  carried: 'always',
  resource: 'warmth',
  resources: ['warmth'],
  renamed: 'chill',
  again: 2,
  turnEnd: (ctx: Context<OwnKeys>) => log(ctx, 'frost'),
};
const dwarf = { id: 'dwarf', side: 0, carried: ['pick'], resources: { gold: 1 }, frozen: true };
const mule = { id: 'mule', side: 0, carried: { deck: 'sacks', effects: 2 }, resource: 7, decks: 0 };
const cart = { id: 'cart', side: 0, carried: 40, renamed: 'wagon' };

/** Rules as an instance of a class, with fields for its methods to use. */
class MineRules implements Rules<OwnKeys> {
  planning = 'onTurn' as const;
  budget = 2;
  feats = { mine, rest };
  effects = { frost };
  hooks = {
    battleStart: (ctx: Pick<Context<OwnKeys>, 'addEffect'>) =>
      ctx.addEffect({ kind: 'frost', on: 'dwarf' }),
  };

  resources = { gold: 3, ore: 0 };
  frozen = false;
  renamed = new Map([['dig', 'mine']]);
  featsOf = { dwarf: ['rest'] };
  onlyOptions = 'in the tutorial';
  again = true;

  canCommit(): boolean {
    return !this.frozen && this.resources.gold > this.resources.ore;
  }
}

export const namesBattle = new Battle(defineRules<OwnNames>({ budget: 1, feats: { rest } }), {
  state: { log: [] },
  actors: [dwarf],
});

export const untypedBattle = new Battle(
  defineRules({ feats: { rest: { ...rest, ...{ resource: 'time' } } } }),
  { state: {}, actors: [dwarf, mule, cart] },
);

// A cost is a number, or a function that gives one.
export function costOf<G extends GameTypes>(
  feat: Feat<G>,
  ctx: QueryContext<G>,
  action: Action<G>,
): number {
  return typeof feat.cost === 'function' ? feat.cost(ctx, action) : (feat.cost ?? 1);
}

export function untypedCost({ cost = 1 }: Feat, ctx: QueryContext): number {
  return typeof cost === 'number' ? cost : cost(ctx, { feat: 'rest' });
}

/** Plays a round, saving and loading on the way. Gives the log, with what mining costs. */
export function playWithOwnKeys(): string[] {
  const rules: Rules<OwnKeys> = defineRules<OwnKeys>(new MineRules());
  const first = new Battle(rules, { state: { log: [] }, actors: [dwarf, mule] });
  first.join(cart);
  first.runRound();
  const battle = Battle.load(rules, JSON.stringify(first.save()));
  const action = { feat: 'mine', resource: 'gold' } as const;
  const { cost = 1 } = rules.feats.mine;
  const price: number = battle.query('dwarf', (ctx) =>
    typeof cost === 'number' ? cost : cost(ctx, action),
  );
  battle.declare('dwarf', action);
  battle.state.log.push(`costs ${price}, leaves ${battle.actorInfo('dwarf').budget}`);
  while (battle.runRound() === 'waiting') battle.commit(battle.requests[0]!.actor!);
  return battle.state.log;
}
