// Two games with rules written out: one for what sides see through fog, and one for going back.
import { byBeats, byInitiative, byLineup, bySides, defineRules } from 'roundkeeper';

const ACTORS = ['a', 'b', 'c', 'd'].map((id, at) => ({
  id,
  side: at < 2 ? 'red' : 'blue',
  deck: [0, 1, 2, 3].map((card) => ({ id: card })),
}));

const ORDERS = {
  sides: () => bySides(),
  alternate: () => bySides({ activation: 'alternate' }),
  initiative: () => byInitiative({ score: (ctx) => ctx.state.at[ctx.actor] }),
  lineup: () =>
    byLineup({ lineup: () => [['a', 'b'], { pick: ['c', 'd'] }, 'a', { pick: ['c', 'd'] }] }),
  beats: () => byBeats(),
};

const foes = (ctx) => ctx.actors().filter((id) => ctx.sideOf(id) !== ctx.sideOf(ctx.actor));
const aimed = { targeted: true, options: foes };
const add = (ctx, amount) => void (ctx.state.sum = (ctx.state.sum * 7 + amount) % 9973);

/** Only `walk` changes who sees whom, and it has no cue. No feat rolls dice, so most can be undone. */
const FEATS = {
  walk: {
    targeted: true,
    options: () => [0, 3, 6],
    run: (ctx, { target }) => void (ctx.state.at[ctx.actor] = target),
  },
  shoot: {
    ...aimed,
    canRun: (ctx, { target }) => ctx.state.at[target] !== 6 || 'It is in cover',
    *run(ctx, { target }) {
      yield { noise: 'bang', target };
      add(ctx, 1);
      yield { noise: 'click' };
      ctx.followUp({ feat: 'flinch' }, target);
    },
  },
  sneak: {
    *run() {
      yield { noise: 'rustle' };
    },
  },
  hex: {
    ...aimed,
    run(ctx, { target }) {
      const until = { at: 'turnEnd', of: ctx.actor };
      const source = ctx.actor;
      ctx.addEffect({ kind: 'hex', on: target, source, until, data: { power: 1 } });
      const [ward] = ctx.effects(source).filter(({ kind }) => kind === 'ward');
      if (ward) ctx.updateEffect(ward, { data: { power: ward.data.power + 1 } });
      else ctx.addEffect({ kind: 'ward', on: source, data: { power: 1 } });
      if (ctx.round % 2) ctx.addEffect({ kind: 'plot', on: source, until: { at: 'roundEnd' } });
    },
  },
  taunt: { ...aimed, run: (ctx, { target }) => ctx.offer(target, [{ feat: 'flinch' }]) },
  stun: { ...aimed, run: (ctx, { target }) => ctx.skipTurn(target) },
  ponder: {
    waits: true,
    *run(ctx) {
      const [first] = yield* ctx.choose(ctx.actor, 'first', [1, 2, 3]);
      yield* ctx.play({ feat: 'flinch' });
      const [second] = yield* ctx.choose(ctx.actor, 'second', [4, 5]);
      add(ctx, first * second);
    },
  },
  duel: {
    ...aimed,
    waits: true,
    *run(ctx, { target }) {
      const choices = [ctx.actor, target].map((actor) => ({ actor, options: [1, 2] }));
      for (const [bid = 0] of yield* ctx.chooseAll('bid', choices)) add(ctx, bid);
    },
  },
  peek: { run: (ctx) => ctx.irreversible() },
  flinch: { internal: true, run: (ctx) => add(ctx, 2) },
};

const FOG = {
  actor: (ctx, id, side) =>
    side === 'audience'
      ? ctx.state.at[id] < 6
      : ctx.actors(side).some((own) => ctx.state.at[own] === ctx.state.at[id]),
  action: (_, { action }) =>
    action.feat === 'sneak' ? undefined : action.feat === 'hex' ? { feat: 'hex' } : action,
  effect: (_, effect) =>
    effect.kind === 'plot' ? undefined : effect.kind === 'ward' ? { ...effect, data: {} } : effect,
  spectators: ['audience'],
};
const hearing = (_, { noise }) => (noise === 'click' ? undefined : { noise });

export function sceneRules({ kind, order, planning, seed }) {
  const fog = {
    ...FOG,
    // In a beat one actor's walk would come in the same step as another's cue.
    ...(order === 'beats' && { actor: undefined }),
    ...(seed % 2 && { cue: hearing }),
  };
  const rules = defineRules({
    order: ORDERS[order](),
    planning,
    budget: 3,
    feats: FEATS,
    effects: { hex: {}, ward: {}, plot: {} },
    deck: { handSize: 2, events: kind === 'fog' && order === 'sides' },
    deadline: seed % 2 ? { ticks: 3, answer: 2, bank: { ticks: 4, gain: 2 } } : undefined,
    fog: kind === 'fog' ? fog : undefined,
  });
  const state = { at: { a: 0, b: 3, c: 3, d: 6 }, sum: 0 };
  return {
    rules,
    options: () => ({ seed, actors: ACTORS, state }),
    passes: [{ orderName: order, planning }],
  };
}
