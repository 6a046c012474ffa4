import { Battle, defineRules, type Context, type Feat, type Hooks } from 'roundkeeper';
import { battle, rules, state, type Game } from './program.fixture.js';

// @ts-expect-error wrong feat name
battle.declare('gull', { feat: 'drfit' });
// @ts-expect-error missing target
battle.declare('gull', { feat: 'fire' });
// @ts-expect-error surplus target
battle.declare('gull', { feat: 'drift', target: 1 });
// @ts-expect-error the target of another feat
battle.declare('gull', { feat: 'fire', target: 1 });
// @ts-expect-error not a target of the default feat
battle.declare('gull', { target: 'orca' });
// @ts-expect-error neither feat nor target
battle.declare('gull', {});
// @ts-expect-error unknown actor
battle.declare('tern', { feat: 'drift' });
// @ts-expect-error unknown actor
new Battle(rules, { state, actors: ['tern'] });
// @ts-expect-error incomplete state
new Battle(rules, { state: { hull: state.hull }, actors: ['gull'] });

const { fire, sail, drift } = rules.feats;
defineRules<Game>({ ...rules, feats: { fire, sail, drift } });
// @ts-expect-error a feat is missing
defineRules<Game>({ ...rules, feats: { fire, sail } });
// @ts-expect-error a feat that the game does not have
defineRules<Game>({ ...rules, feats: { fire, sail, drift, ram: drift } });
// @ts-expect-error a feat with a target must say so
defineRules<Game>({ ...rules, feats: { fire, drift, sail: { run() {} } } });
// @ts-expect-error a feat without one must not
defineRules<Game>({ ...rules, feats: { fire, sail, drift: { targeted: true, run() {} } } });
// @ts-expect-error not the default feat of the game's types
defineRules<Game>({ ...rules, defaultFeat: 'fire' });
// @ts-expect-error no dice in a query
defineRules<Game>({ ...rules, budget: (ctx) => ctx.random.int(1, 2) });

export const feats: Feat<Game>[] = [
  // @ts-expect-error async feat
  { async run() {} },
  // @ts-expect-error async generator feat
  { async *run() {} },
  {
    // @ts-expect-error unknown cue
    run: function* () {
      yield 'fog';
    },
  },
  // @ts-expect-error no dice in a query
  { run() {}, canRun: (ctx) => ctx.random.float() < 0.5 },
  // @ts-expect-error no dice in a query
  { run() {}, canDeclare: (ctx) => ctx.random.float() < 0.5 },
  // @ts-expect-error no dice in a query
  { run() {}, cost: (ctx) => ctx.random.int(1, 2) },
  // @ts-expect-error no dice in a query
  { run() {}, options: (ctx) => ctx.random.shuffle([]) },
  // @ts-expect-error no edits in a query
  { run() {}, canRun: (ctx) => ctx.leave('orca') },
];

export const hooks: Hooks<Game>[] = [
  // @ts-expect-error async hook
  { async turnStart() {} },
  // @ts-expect-error async hook
  { async roundEnd() {} },
  // @ts-expect-error generator hook
  { *turnEnd() {} },
  // @ts-expect-error nobody is acting
  { roundStart: (ctx) => ctx.leave(ctx.actor) },
  // @ts-expect-error nobody is acting
  { roundEnd: (ctx) => ctx.leave(ctx.actor) },
  // @ts-expect-error a round hook must name the actor
  { roundStart: (ctx) => ctx.enqueue({ feat: 'drift' }) },
];

declare const ctx: Context<Game>;
const actionId = ctx.enqueue({ feat: 'drift' });
const effectId = ctx.addEffect({ kind: 'leak', on: 'orca' });
ctx.cancelAction(actionId);
ctx.removeEffect(effectId);
// @ts-expect-error an effect's id
ctx.cancelAction(effectId);
// @ts-expect-error an action's id
ctx.removeEffect(actionId);
// @ts-expect-error a plain number
ctx.cancelAction(1);
// @ts-expect-error rules write actions as players do
ctx.followUp({ feat: 'fire' });
