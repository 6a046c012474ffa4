// Adds a side to the random rules that plays differently in each world, in ways that the fog hides.
// Its lurkers are never seen. Its decoy is, but not all that it does or bears.
import { byBeats, byCharge, byInitiative, byLineup, bySides } from 'roundkeeper';
import { randomRules } from '../support/random-rules.js';
import { randomFog } from '../support/random/fog.js';
import { chooser } from '../support/random/pieces.js';

export const DECOY = 'decoy';
export const LURKERS = ['lurker 1', 'lurker 2', 'lurker 3'];
export const isShade = (id) => id === DECOY || LURKERS.includes(id);

/** `ctx` as the random rules get it: with no shades, and without the sum, which counts ids. */
function blinker(ctx) {
  const state = new Proxy(ctx.state, {
    get: (real, key) => (key === 'sum' ? ctx.round * 5 + real.fuel + 100 : real[key]),
  });
  const own = { state, actors: (side) => ctx.actors(side).filter((id) => !isShade(id)) };
  const bound = (value) => (typeof value === 'function' ? value.bind(ctx) : value);
  return new Proxy({}, { get: (_, key) => own[key] ?? bound(ctx[key]) });
}

const contexts = new WeakMap();
const blinkered = (ctx) => contexts.get(ctx) ?? contexts.set(ctx, blinker(ctx)).get(ctx);

function isAboutShade(ctx) {
  try {
    return isShade(ctx.actor);
  } catch {
    // A round's hooks have no actor.
    return false;
  }
}

/** Makes each rule in a table blind to the shades. About a shade, it answers `forShade`. */
function blind(rule, forShade) {
  if (typeof rule === 'function')
    return (ctx, ...rest) => (isAboutShade(ctx) ? forShade : rule(blinkered(ctx), ...rest));
  if (rule?.constructor !== Object) return rule;
  return Object.fromEntries(
    Object.entries(rule).map(([key, each]) => [key, blind(each, forShade)]),
  );
}

/** Orders that roll no dice, since more lurkers would use more. */
const rank = (ctx, id = ctx.actor) => 2 + ((JSON.stringify(id).charCodeAt(1) || 0) % 5);
const ORDERS = {
  initiative: () => byInitiative({ score: (ctx) => (rank(ctx) + ctx.round) % 4, ties: 'joined' }),
  sides(dice, used) {
    const activation = dice.pick(['all', 'alternate']);
    used.add(activation);
    return bySides({ activation });
  },
  charge: () => byCharge({ speed: (ctx) => rank(ctx), threshold: 12, roundLength: 4 }),
  lineup: () =>
    byLineup({
      lineup: (ctx) => [
        ...ctx.actors('shade'),
        ctx.actors('red'),
        { pick: ctx.actors('blue') },
        ...ctx.actors(0),
      ],
    }),
  beats: () => byBeats(),
};

/** What a shade does unseen. `dice` differ by world. */
function secrets(dice, ctx) {
  const here = () => dice.pick(LURKERS.filter((id) => ctx.has(id)));
  const [lurker, newcomer, secret] = [here(), dice.pick(LURKERS), dice.int(0, 999)];
  const until = { at: dice.pick(['turnStart', 'turnEnd', 'roundEnd']), count: 1 };
  const sneak = { feat: 'sneak', secret };
  const ofLurkers = [
    () => ctx.followUp(sneak, lurker),
    () => ctx.offer(lurker, [sneak]),
    () => ctx.addEffect({ kind: 'cloak', on: lurker, source: DECOY, data: { secret }, until }),
    () => ctx.leave(lurker),
    () => ctx.skipTurn(lurker),
    () => ctx.updateActor(lurker, { takesTurns: dice.chance(0.5) }),
  ];
  return [
    () => ctx.cue({ secret }),
    () => ctx.followUp(sneak, DECOY),
    () => ctx.addEffect({ kind: 'curse', on: DECOY, source: lurker, data: { secret }, until }),
    () => ctx.has(newcomer) || ctx.join({ id: newcomer, side: 'shade' }),
    // What others see of the decoy's charm stays as it is.
    () => ctx.effects(DECOY).forEach((effect) => ctx.updateEffect(effect, { data: { secret } })),
    ...(lurker ? ofLurkers : []),
  ];
}

/** The rules and options of one world of a seed. Worlds differ only in what the shades hide. */
export function worldOf(seed, world, settings) {
  const { rules: base, options, orderName, passes } = randomRules(seed, settings);
  // Fog among the others is slow, so long battles have it only if their rules do.
  const fog = blind(settings?.long ? (base.fog ?? { spectators: ['audience'] }) : randomFog(seed));
  const shared = chooser(`shades ${seed}`);
  const activations = new Set();
  // Rules keep nothing outside the state, so that a battle can be saved.
  const diceOf = (ctx) => chooser(`${seed} ${world} ${ctx.state.draws++}`);
  function scheme(ctx) {
    const dice = diceOf(ctx);
    if (ctx.state.plots-- > 0) dice.pick(secrets(dice, ctx))();
  }
  const shadeFeats = {
    sneak: {
      waits: true,
      *run(ctx, { secret }) {
        const dice = diceOf(ctx);
        if (dice.chance(0.5)) yield { secret };
        if (ctx.actor !== DECOY && dice.chance(0.3))
          yield* ctx.choose(ctx.actor, 'way', [secret, 1]);
        scheme(ctx);
      },
    },
    // Seen in part, as is the charm that it leaves.
    feint: {
      run(ctx, { secret }) {
        const source = diceOf(ctx).pick([undefined, ...LURKERS.filter((id) => ctx.has(id))]);
        const until = { at: 'roundEnd', count: 2 };
        ctx.addEffect({ kind: 'charm', on: DECOY, source, data: { secret }, until });
        scheme(ctx);
      },
    },
  };
  const isOwn = (action) => Object.hasOwn(shadeFeats, action.feat);
  const seenOf = {
    action: ({ action }) => (action.feat === 'feint' ? { feat: 'feint' } : undefined),
    effect: (effect) => (effect.kind === 'charm' ? { ...effect, data: {} } : undefined),
  };
  const withShadeFeats = (list) => (list?.length ? [...list, 'sneak', 'feint'] : list);
  const stages = base.stages?.map((stage, at, all) => ({
    ...blind({ ...stage, order: undefined }, 1),
    order: stage.order && ORDERS[passes[at].orderName](shared, activations),
    sides: stage.sides && [...stage.sides, 'shade'],
    feats: withShadeFeats(stage.feats),
    plays: at === all.length - 1 ? withShadeFeats(stage.plays) : stage.plays,
  }));
  const hooks = blind(base.hooks);
  const rules = {
    ...blind({ ...base, order: undefined, codec: undefined }),
    order: ORDERS[orderName](shared, activations),
    stages,
    codec: base.codec,
    // These would roll dice for the shades, or count their steps.
    effectOrder: undefined,
    limits: undefined,
    autoCommit: false,
    budget: blind(base.budget, 2),
    resources: blind(base.resources, 2),
    featsOf: blind(base.featsOf, Object.keys(shadeFeats)),
    canDeclare: (ctx, action) =>
      isOwn(action) ? isShade(ctx.actor) : (blind(base.canDeclare)?.(ctx, action) ?? true),
    canCommit: blind(base.canCommit, true),
    hooks: {
      ...hooks,
      roundStart(ctx) {
        ctx.state.plots = 8;
        hooks.roundStart(ctx);
      },
    },
    feats: { ...blind(base.feats), ...shadeFeats },
    effects: { ...blind(base.effects), cloak: {}, curse: {}, charm: {} },
    view: ({ fuel }) => ({ fuel }),
    fog: {
      actor: (ctx, id, side) => (isShade(id) ? id === DECOY : (fog.actor?.(ctx, id, side) ?? true)),
      action: (ctx, whole, side) =>
        isShade(whole.actor)
          ? seenOf.action(whole)
          : fog.action
            ? fog.action(ctx, whole, side)
            : whole.action,
      effect: (ctx, effect, side) =>
        isShade(effect.on)
          ? seenOf.effect(effect)
          : fog.effect
            ? fog.effect(ctx, effect, side)
            : effect,
      // Only the shades' cues hold secrets, and those are all made in hidden actions, or by the decoy.
      cue: (ctx, cue, side) =>
        'secret' in cue ? undefined : fog.cue ? fog.cue(ctx, cue, side) : cue,
      spectators: fog.spectators,
    },
  };
  const { state, actors } = options();
  const dice = chooser(`cast ${seed} ${world}`);
  const shades = [DECOY, ...LURKERS.filter(() => dice.chance(0.5))];
  const cast = [...actors, ...shades.map((id) => ({ id, side: 'shade' }))];
  return {
    rules,
    alternates: activations.has('alternate'),
    options: { seed, state: { ...state, draws: 0, plots: 8 }, actors: cast },
  };
}
