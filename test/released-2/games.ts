// A game that uses all that commit 10b7ffa added to the rules, as a user could write it.
import {
  byBeats,
  byLineup,
  defineRules,
  type Context,
  type EffectRules,
  type FeatOf,
  type Fog,
  type Hooks,
  type QueryContext,
  type RoundContext,
  type Stage,
} from 'roundkeeper';

export type Unit = 'knight' | 'ogre';

export interface Game {
  state: { hp: Record<Unit, number> };
  action:
    | { feat: 'hit'; target: Unit; power?: number }
    | { feat: 'plot' }
    | { feat: 'wave'; target?: Unit };
  actor: Unit;
  cue: { shake: number };
  effect: { kind: 'burn'; data: { heat: number } } | 'stun';
  result: { winner: Unit };
  choice: { victim: Unit; amount: number };
  trigger: { struck: { damage: number }; dawn: undefined };
  stat: { might: { against: Unit }; speed: undefined };
  stage: 'move' | 'fire';
  event: 'cardsMoved' | 'effectChanged' | 'actorChanged' | 'uncommitted' | 'appeared' | 'vanished';
}

const DROPS = { done: 0, fizzled: 1, cancelled: 2, retracted: 3, left: 4, failed: 5, over: 6 };
const TURNS = { open: 0, coming: 1, done: 2, none: 3 };

const read = (ctx: QueryContext<Game>): number =>
  ctx.stat('speed', ctx.actor, ctx.paid + ctx.beat.length) + TURNS[ctx.turnOf('ogre')];

const plot: FeatOf<Game, 'plot'> = {
  waits: true,
  outlivesActor: true,
  *run(ctx) {
    const [target = 'ogre'] = yield* ctx.choose(ctx.actor, 'victim', ctx.actors(), {
      min: 0,
      max: 1,
    });
    const bids: number[][] = yield* ctx.chooseAll('amount', [
      { actor: target, options: [1, 2], max: 2 },
    ]);
    yield { shake: bids.length + DROPS[yield* ctx.play({ feat: 'hit', target }, ctx.actor)] };
  },
};

function edit(ctx: RoundContext<Game>): boolean[] {
  ctx.followUp({ feat: 'wave' }, 'ogre', { last: true });
  ctx.trigger('dawn', 'ogre');
  ctx.addEffect({ kind: 'stun', on: 'ogre', until: { at: 'stageEnd', stage: ctx.stage } });
  return [
    ctx.updateActor('ogre', { side: 0, takesTurns: false }),
    ctx.addBudget('ogre', 1),
    ctx.endTurn('ogre'),
    ctx.delayTurn('ogre', { before: 'knight' }),
    ...ctx
      .effects('ogre')
      .map((effect) => effect.kind === 'burn' && ctx.updateEffect(effect, { data: { heat: 2 } })),
  ];
}

const hooks: Hooks<Game> = {
  battleStart: edit,
  battleEnd: (ctx) => ctx.state.hp.ogre++,
  stageStart: edit,
  stageEnd: edit,
  actionDropped: (ctx, action, reason) => ctx.cue({ shake: action.feat.length + DROPS[reason] }),
  cardsMoved: (ctx, { cards, from, to }) => from !== to && ctx.cue({ shake: cards.length }),
};

const stun: EffectRules<Game> = { scope: 'side', layer: 1, modify: { speed: () => 0 } };

const move: Stage<Game> = {
  name: 'move',
  when: (ctx) => ctx.round > 1,
  sides: ['red', 0],
  feats: ['wave'],
  plays: ['wave'],
  order: byBeats(),
  planning: 'simultaneous',
  budget: read,
};

const fog: Fog<Game> = {
  actor: (ctx, id, side) => ctx.sideOf(id) === side,
  action: (_ctx, { action }) => ({ feat: action.feat }),
  cue: (_ctx, cue) => (cue.shake ? cue : undefined),
  effect: (_ctx, effect) => effect,
  spectators: ['audience'],
  guess: (ctx: Context<Game>) => void ctx.leave('ogre'),
};

export const rules = defineRules<Game>({
  order: byLineup({ lineup: () => ['ogre', ['knight', 'ogre'], { pick: ['knight'] }] }),
  planning: 'onTurn',
  stages: [move, { name: 'fire' }],
  canDeclare: (ctx, action) => action.feat !== 'plot' || ctx.stage === 'fire' || 'Not yet',
  canCommit: (ctx) => read(ctx) > 0,
  aiChoose: (_ctx, request) =>
    request.prompt === 'victim' ? [request.options.indexOf('ogre')] : undefined,
  effectOrder: (ctx, effect, moment) => [ctx.random.int(0, 1), effect.id, moment.length],
  deck: { handSize: 2, events: true },
  deadline: { ticks: 0, answer: 2, bank: { ticks: 9, gain: 1 } },
  view: (state, _side, ctx) => (ctx.round ? state : { hp: { knight: 0, ogre: 0 } }),
  hooks,
  fog,
  effects: {
    stun,
    burn: {
      triggers: { struck: (_ctx, { data }, blow) => (blow.damage += data.heat) },
      modify: { might: (ctx, _effect, value, { against }) => value + ctx.state.hp[against] },
    },
  },
  feats: {
    plot,
    wave: { targeted: 'optional', run: (ctx, { target }) => target && edit(ctx) },
    hit: {
      targeted: true,
      cost: (_ctx, { power = 1 }) => power,
      run(ctx, { target }) {
        const damage = ctx.stat('might', ctx.actor, 1, { against: target });
        ctx.state.hp[target] -= ctx.trigger('struck', target, { damage }).damage;
      },
    },
  },
});
