// Games as a user of commit f943d72 could write them.
import {
  Battle,
  byInitiative,
  defineRules,
  type Context,
  type Effect,
  type EffectRules,
  type Feat,
  type GameTypes,
  type Hooks,
  type QueryContext,
  type RoundContext,
  type Rules,
  type Score,
  type ScoreContext,
} from 'roundkeeper';

export type Unit = 'knight' | 'ogre';

export interface Game {
  state: { hp: Record<Unit, number> };
  action: { feat: 'hit'; target: Unit; power?: number } | { feat: 'rest' };
  actor: Unit;
  cue: { shake: number };
  defaultFeat: 'hit';
  effect: { kind: 'burn'; data: { heat: number } } | 'stun';
  card: { id: number; feat?: string; art: string };
  result: { winner: Unit };
  view: { own: number };
}

const alive = (ctx: QueryContext<Game>, id: Unit) => ctx.has(id) && ctx.state.hp[id] > 0;
const score = (ctx: ScoreContext<Game>): Score => [ctx.random.roll('d20'), ctx.round, ctx.time];

function useAll(ctx: Context<Game>, other: Unit): boolean[] {
  const id = ctx.followUp({ target: other }, ctx.actor);
  ctx.enqueue({ feat: 'rest' });
  ctx.schedule({ feat: 'rest' }, { after: 1, actor: other });
  ctx.offer(other, [{ feat: 'rest' }]);
  ctx.ask(other);
  ctx.cue({ shake: ctx.budget(other) + ctx.queued(other).length + ctx.effects(other).length });
  ctx.join(
    { id: other, side: ctx.sideOf(ctx.actor), deck: ctx.deck(other)?.hand },
    { late: 'next' },
  );
  ctx.irreversible();
  ctx.endBattle({ winner: ctx.cause?.actor ?? ctx.random.pick(ctx.actors()) });
  return [
    ctx.isComing(other),
    ctx.amend(id, { power: 2 }),
    ctx.cancelAction(ctx.actionId ?? id),
    ctx.leave(other),
    ctx.setInitiative(other, 3),
    ctx.rescore(),
    ctx.actNext(other),
    ctx.delayTurn(ctx.actor, { after: other }),
    ctx.swap(ctx.actor, other),
    ctx.skipTurn(other),
    ctx.extraTurn(other),
    ctx.endTurn(),
    ctx.reverseSides(),
    ctx.passLead('red'),
    ctx.removeEffect(ctx.addEffect({ kind: 'stun', on: other, until: { at: 'turnEnd' } })),
  ];
}

const rest: Feat<Game, { feat: 'rest' }> & { targeted?: false } = { cost: 0, run() {} };
const burn: EffectRules<Game, Effect<Game> & { kind: 'burn' }> = {
  scope: 'bearer',
  turnEnd: (ctx, effect) => (ctx.state.hp[effect.on] -= effect.data.heat),
};
const hooks: Hooks<Game> = {
  roundStart: (ctx: RoundContext<Game>) => ctx.followUp({ feat: 'rest' }, 'ogre'),
  afterAction: (ctx, action) => action.feat === 'hit' && useAll(ctx, action.target),
};

export const rules: Rules<Game> = defineRules<Game>({
  order: byInitiative({ score, ties: 'random', rescore: 'turn' }),
  planning: 'onTurn',
  defaultFeat: 'hit',
  budget: (ctx) => ctx.state.hp[ctx.actor],
  autoCommit: true,
  ai: (_ctx, offered) => offered?.[0] ?? [{ target: 'knight' }],
  hooks,
  effects: { burn, stun: { turnStart: (ctx) => ctx.endTurn() } },
  deck: { handSize: 2, refill: 'never' },
  deadline: { ticks: 3, onTimeout: (ctx) => ctx.skipTurn(ctx.actor) },
  limits: { steps: 100 },
  view: (state, side) => ({ own: side === 'red' ? state.hp.knight : state.hp.ogre }),
  codec: { save: (state) => state.hp, load: (hp) => ({ hp: hp as Game['state']['hp'] }) },
  version: 1,
  migrate: (saved, from) => ({ ...saved, version: from + 1 }),
  feats: {
    rest,
    hit: {
      targeted: true,
      cost: (_ctx, { power = 1 }) => power,
      options: (ctx) => ctx.actors(),
      canDeclare: (ctx, { target }) => target !== ctx.actor || 'Not yourself',
      canRun: (ctx, { target }) => alive(ctx, target),
      retarget: (ctx) => ctx.actors()[0],
      *run(ctx, { target }) {
        yield { shake: 1 };
        ctx.state.hp[target]--;
      },
    },
  },
});

// A generator feat's type, written out, and the view rule called as a game's own test would.
export function* shake(_ctx: Context<Game>): Generator<Game['cue'], void, undefined> {
  yield { shake: 2 };
}
export const shaking: Feat<Game> = { run: shake };
export const own: number | undefined = rules.view?.({ hp: { knight: 1, ogre: 1 } }, 'red').own;

/** Its last five keys are the game's own, and mean nothing to the library. */
export interface OwnKeys {
  state: { log: string[] };
  action: { feat: 'pull'; choice: string } | { feat: 'push' };
  effect: 'trap' | 'net';
  trigger: 'a' | 'b';
  stat: string;
  choice: string;
  stage: number;
  event: number;
}

export interface OwnKeysExtended extends GameTypes {
  state: { log: string[] };
  trigger: boolean;
  stat: 'might' | 'wits';
  choice: number;
  stage: { biome: 'forest' | 'cave' };
  event: string;
}

// Written apart from the rules, as only a literal in place is checked for keys that are unknown.
const pull = {
  label: 'Pull',
  icon: 7,
  trigger: 'a',
  stage: 2,
  run: (ctx: Context<OwnKeys>, action: { choice: string }) => ctx.state.log.push(action.choice),
};
const trap = {
  label: 'Trap',
  triggers: ['step', 'fall'],
  modify: 'speed',
  expire: (ctx: Context<OwnKeys>) => ctx.state.log.push('sprung'),
};
const net = { triggers: 2, modify: (speed: number) => speed / 2, scope: 'all' as const };
const hero = { id: 'hero', side: 'red', name: 'Hero', stat: 'might', stage: 1 };

export const ownBattle = new Battle(
  defineRules<OwnKeys>({ feats: { pull, push: { run() {} } }, effects: { trap, net } }),
  { state: { log: [] }, actors: [hero] },
);
ownBattle.join({ ...hero, id: 'twin' });
ownBattle.declare('hero', { feat: 'pull', choice: 'left' });

export const extendedBattle = new Battle(
  defineRules<OwnKeysExtended>({ feats: { wait: { run() {} } }, effects: { trap: { ...net } } }),
  { state: { log: [] }, actors: [hero] },
);

export const untypedBattle = new Battle(
  defineRules({ feats: { wait: { ...{ label: 'Wait' }, run() {} } }, effects: { net } }),
  { state: {}, actors: [hero, 'ogre', 0] },
);
