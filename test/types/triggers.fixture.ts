// Triggers, stats, effect data and optional targets.
import { Battle, defineRules, type Context, type FeatOf, type QueryContext } from 'roundkeeper';
import type { EffectRules, RoundContext } from 'roundkeeper';
import { same } from './same.js';

type Unit = 'imp' | 'monk';
interface Game {
  state: Record<Unit, number>;
  action: { feat: 'prick'; target: Unit } | { feat: 'heal'; target?: Unit } | { feat: 'rest' };
  actor: Unit;
  effect: { kind: 'thorns'; data: { size: number } } | { kind: 'mark'; data: string } | 'rage';
  trigger: { damaged: { by: Unit; amount: number }; dawn: undefined };
  stat: { attack: { target: Unit }; speed: undefined };
}

const rules = defineRules<Game>({
  feats: {
    prick: { targeted: true, outlivesActor: true, run() {} },
    heal: {
      targeted: 'optional',
      options: (ctx) => [{ feat: 'heal' }, ...ctx.actors()],
      run: (_ctx, _action) => same<typeof _action.target, Unit | undefined>(true),
    },
    rest: { cost: (ctx) => ctx.stat('speed', ctx.actor, 1), run() {} },
  },
  effects: {
    thorns: {
      triggers: {
        damaged(ctx, effect, hit) {
          same<typeof hit, Game['trigger']['damaged']>(true);
          ctx.followUp({ feat: 'prick', target: hit.by }, ctx.actor, { last: true });
          ctx.updateEffect(effect, { data: { size: effect.data.size - 1 } });
          // @ts-expect-error the data of another kind
          ctx.updateEffect(effect, { data: 'sharp' });
        },
      },
    },
    mark: {},
    rage: {
      scope: 'side',
      layer: 1,
      modify: { attack: (ctx, _effect, value, { target }) => value + ctx.state[target] },
    },
  },
  effectOrder: (ctx, effect) => [+(effect.kind === 'rage'), ctx.stat('speed', effect.on, 1)],
  hooks: {
    battleStart: (ctx) => ctx.trigger('dawn', 'imp'),
    // @ts-expect-error nobody is acting
    battleEnd: (ctx) => ctx.actor,
    // @ts-expect-error the battle's end is not told to this hook
    actionDropped: (_ctx, _action, reason) => reason === 'over',
    cardsMoved: (_ctx, _move) => same<typeof _move.actor, Unit>(true),
  },
});

export const wrongEffects: EffectRules<Game>[] = [
  // @ts-expect-error unknown trigger
  { triggers: { damagd() {} } },
  // @ts-expect-error not a field of this trigger's data
  { triggers: { damaged: (_ctx, _effect, hit) => hit.target } },
  // @ts-expect-error a trigger cannot wait
  { triggers: { *damaged() {} } },
  // @ts-expect-error async trigger
  { triggers: { async damaged() {} } },
  // @ts-expect-error unknown stat
  { modify: { sped: () => 1 } },
  // @ts-expect-error a modifier gives the new value
  { modify: { speed() {} } },
  // @ts-expect-error this stat has no detail
  { modify: { speed: (ctx, _effect, _value, detail) => ctx.state[detail.target as Unit] } },
  // @ts-expect-error no dice in a query
  { modify: { speed: (ctx) => ctx.random.float() } },
  // @ts-expect-error a layer is a number
  { layer: 'top' },
  // @ts-expect-error unknown scope
  { scope: 'team' },
  // @ts-expect-error only the rules have this hook
  { battleStart() {} },
];

declare const ctx: Context<Game>;
const _hit = ctx.trigger('damaged', 'imp', { by: 'monk', amount: 2 });
same<typeof _hit, Game['trigger']['damaged']>(true);
// @ts-expect-error unknown trigger
ctx.trigger('dusk', 'imp');
// @ts-expect-error missing data
ctx.trigger('damaged', 'imp');
// @ts-expect-error incomplete data
ctx.trigger('damaged', 'imp', { amount: 2 });
// @ts-expect-error the data of another trigger
ctx.trigger('dawn', 'imp', { by: 'monk', amount: 2 });
// @ts-expect-error unknown actor
ctx.trigger('dawn', 'ogre');

declare const query: QueryContext<Game>;
query.stat('attack', 'imp', 3, { target: 'monk' });
// @ts-expect-error unknown stat
query.stat('luck', 'imp', 3);
// @ts-expect-error missing detail
query.stat('attack', 'imp', 3);
// @ts-expect-error wrong detail
query.stat('attack', 'imp', 3, { target: 'ogre' });
// @ts-expect-error surplus detail
query.stat('speed', 'imp', 3, { target: 'monk' });
// @ts-expect-error a query sets nothing off
query.trigger('dawn', 'imp');

declare const round: RoundContext<Game>;
for (const effect of round.effects('imp')) {
  round.updateEffect(effect, { until: { at: 'turnEnd', count: 0 } });
  if (effect.kind === 'mark') round.updateEffect(effect, { data: 'red' });
  // @ts-expect-error the data of another kind
  if (effect.kind === 'mark') round.updateEffect(effect, { data: { size: 1 } });
  // @ts-expect-error incomplete data
  if (effect.kind === 'thorns') round.updateEffect(effect, { data: {} });
  // @ts-expect-error it may be of another kind
  round.updateEffect(effect, { data: 'red' });
  // @ts-expect-error it takes the effect, whose kind gives the type of the data
  round.updateEffect(effect.id, {});
  // @ts-expect-error an effect keeps its bearer
  round.updateEffect(effect, { on: 'monk' });
}

ctx.updateActor('imp', { side: 'monk', takesTurns: false });
// @ts-expect-error an actor keeps its id
ctx.updateActor('imp', { id: 'monk' });

const state = { imp: 1, monk: 1 };
const battle = new Battle(rules, { state, actors: ['imp', { id: 'monk', takesTurns: false }] });
battle.declare('imp', { feat: 'heal' });
battle.declare('imp', { feat: 'heal', target: 'monk' });
// @ts-expect-error an optional target still has its type
battle.declare('imp', { feat: 'heal', target: 'ogre' });
// @ts-expect-error its target is required
export const prick: FeatOf<Game, 'prick'> = { targeted: 'optional', run() {} };
// @ts-expect-error it has no target
export const rest: FeatOf<Game, 'rest'> = { targeted: 'optional', run() {} };
// @ts-expect-error its target may be missing
export const heal: FeatOf<Game, 'heal'> = { targeted: true, run() {} };

interface TwoForms {
  state: number;
  action: { feat: 'heal' } | { feat: 'heal'; target: Unit };
}
declare const plain: Context<TwoForms>;
defineRules<TwoForms>({
  feats: {
    heal: {
      targeted: 'optional',
      run: (ctx, action) => 'target' in action && ctx.leave(action.target),
    },
  },
});
// @ts-expect-error a game with types of its own must list its triggers
plain.trigger('dawn', 'imp');
// @ts-expect-error and its stats
plain.stat('speed', 'imp', 1);

// Rules without types take any name.
defineRules({
  feats: { poke: { run: (ctx) => void ctx.trigger('poked', 0, ctx.stat('force', 0, 1)) } },
});
