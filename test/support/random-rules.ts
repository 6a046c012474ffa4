import { Battle, defineRules } from 'roundkeeper';
import { basics } from './random/basics.js';
import { withCarry } from './random/carry.js';
import { withControl } from './random/control.js';
import { crowds } from './random/crowds.js';
import { decks } from './random/decks.js';
import { randomFog } from './random/fog.js';
import { frozenState } from './random/frozen.js';
import { withMenus } from './random/menus.js';
import { notices } from './random/notices.js';
import { aPass } from './random/orders.js';
import { anEntrant, aUnit, chooser, IDS, newState, SIDES, someone, wear } from './random/pieces.js';
import { withResources } from './random/resources.js';
import { roster } from './random/roster.js';
import { somePasses, stages, stagesOf } from './random/stages.js';
import { teams } from './random/teams.js';
import { triggers } from './random/triggers.js';
import { waits } from './random/waits.js';

export { persist, playAtRandom, playerInput, randomInput, send } from './random/inputs.js';
export { chooser, isPlanned } from './random/pieces.js';
export { hasBeats, unpaired } from './random/unpaired.js';

/**
 * What a seed may add to the basics. Each takes the kit and gives any of: `moves` that every rule
 * may make, the names of `declarable` feats, and `feats`, `effects`, `hooks`, `deck` settings and
 * other `rules` to merge.
 */
const FEATURES = { waits, triggers, notices, roster, teams, stages };

/** Only `long` rules draw these, so adding one here leaves the seeds of the other tests as they are. */
const LONG_FEATURES = { ...FEATURES, crowds, decks };

/**
 * Each takes the finished rules and the kit, with dice of its own, and gives new rules. `long`
 * rules draw them, and others have them only if a test `needs` them.
 */
const LAYERS = {
  control: withControl,
  menus: withMenus,
  resources: withResources,
  carry: withCarry,
};

/** It builds the state anew, so the battle must find each of its objects again. */
const CODEC = { save: (state) => structuredClone(state), load: (data) => structuredClone(data) };

/** Effects without an end would pile up over a long battle, and make each step slower. */
function thinOut(ctx) {
  for (const actor of ctx.actors())
    for (const { id } of ctx.effects(actor).slice(0, -2)) ctx.removeEffect(id);
}

/** What the parts of the rules share. `moves` is filled in once all have offered theirs. */
function makeKit(dice, moves) {
  // The fuel keeps every round finite. What a move answers goes into the state, to be compared.
  function move(ctx) {
    if (ctx.state.fuel <= 0 || !ctx.actors().length) return;
    ctx.state.fuel--;
    const answer = ctx.random.pick(moves)(ctx, someone(ctx));
    const seen = (answer === true ? 1 : 0) + (ctx.cause?.id ?? 0) + ctx.time;
    ctx.state.sum = (ctx.state.sum * 31 + seen) % 9973;
  }
  const sometimes = (ctx) => void (ctx.random.int(0, 2) === 0 && move(ctx));
  const someHooks = (hook) =>
    Object.fromEntries(
      ['roundStart', 'turnStart', 'beforeAction', 'afterAction', 'turnEnd', 'roundEnd']
        .filter(() => dice.chance(0.4))
        .map((name) => [name, hook]),
    );
  const heat = (ctx, effect) => {
    ctx.state.sum += effect.data.heat++;
    wear(ctx, (effect.data.unit ??= aUnit(ctx)));
    sometimes(ctx);
  };
  return { dice, move, sometimes, someHooks, heat };
}

/**
 * Rules drawn from a seed, and `options()` for a battle under them. One seed in five has only the
 * basics, unless a test names features that it `needs`. It may also name the rules' own `order`.
 * `long` rules, which the soak plays, have more actors and features, and seldom end the battle.
 */
export function randomRules(seed, { needs = [], order: named, long = false } = {}) {
  const dice = chooser(`rules ${seed}`);
  const { pick, int, chance } = dice;
  const share = chance(0.2) ? 0 : 0.7;
  const features = Object.keys(long ? LONG_FEATURES : FEATURES).filter(
    (name) => chance(name === 'stages' ? share * 0.7 : share) || needs.includes(name),
  );
  const staged = features.includes('stages');
  const own = aPass(dice, { staged, named, long });
  const { orderName, order, planning } = own;
  const passes = staged ? somePasses(dice, own) : [own];
  // Between stages nobody knows which comes next, so the edit may be one that it refuses.
  function edit(ctx, who) {
    const pass = passes.find(({ name }) => name === ctx.stage) ?? ctx.random.pick(passes);
    return ctx.random.pick(pass.edits)(ctx, who);
  }
  const isListed = (ctx, feat) =>
    stageList?.find(({ name }) => name === ctx.stage)?.feats?.includes(feat) ?? true;

  const moves = [];
  const kit = { ...makeKit(dice, moves), passes, edit, isListed, moves, long };
  const parts = [basics, ...features.map((name) => LONG_FEATURES[name])].map((part) => part(kit));
  const listed = (key) => parts.flatMap((part) => part[key] ?? []);
  const merged = (key) => Object.assign({}, ...listed(key));
  // A few moves at a time, so that rare pairs meet often. Each feature gets one in.
  const all = [...listed('moves'), ...Array(10).fill(edit)];
  moves.push(...Array.from({ length: int(3, 12) }, () => pick(all)));
  moves.push(...parts.slice(1).flatMap((part) => (part.moves ? pick(part.moves) : [])));

  const stageList = staged ? stagesOf(dice, passes, listed('declarable')) : undefined;
  // Fog makes each step several times slower, and the soak's two worlds have it anyway.
  const fogShare = long ? 0.25 : 0.6;
  const isFogged = needs.includes('fog') || chooser(`fogged ${seed}`).chance(share * fogShare);
  if (isFogged) features.push('fog');
  const isFrozen = needs.includes('frozen') || chooser(`frozen ${seed}`).chance(share * 0.6);
  if (isFrozen) features.push('frozen');
  const { deck, ...others } = merged('rules');
  const hooks = merged('hooks');
  let rules = defineRules({
    order,
    planning,
    stages: stageList,
    codec: chance(0.15) ? CODEC : undefined,
    fog: isFogged ? randomFog(seed) : undefined,
    ...(isFrozen && { frozen: ['map', 'pawns'] }),
    ...others,
    deck: { ...deck, ...merged('deck') },
    effects: merged('effects'),
    feats: merged('feats'),
    hooks: {
      ...hooks,
      roundStart(ctx) {
        ctx.state.fuel = ctx.state.patience = 8;
        if (long) thinOut(ctx);
        hooks.roundStart?.(ctx);
      },
    },
  });
  for (const [name, layer] of Object.entries(LAYERS)) {
    const itsDice = chooser(`${name} ${seed}`);
    if (!itsDice.chance(long ? share * 0.8 : 0) && !needs.includes(name)) continue;
    features.push(name);
    rules = layer(rules, { ...kit, dice: itsDice });
  }
  // Most entrants of a long battle may join one side, since picks and teams need large ones.
  const sides = long && [...SIDES, ...Array(pick([0, 3, 9])).fill(pick(SIDES))];
  const state = () => ({
    ...newState({ features: [...features], feats: listed('declarable') }),
    ...(isFrozen && frozenState(seed, IDS)),
    ...(sides && { sides: [...sides] }),
  });
  const actors = IDS.filter((_, index) => index < 2 || chance(long ? 0.6 : 0.35)).map((id) =>
    anEntrant(dice, state(), id),
  );
  const options = () => ({ seed, actors, state: state() });
  return { rules, options, orderName, planning, features, passes };
}

/** A new battle under random rules. `extra` adds options, such as `record`, or `needs`. */
export function randomBattle(seed, { needs, order, ...extra } = {}) {
  const { rules, options } = randomRules(seed, { needs, order });
  return { rules, battle: new Battle(rules, { ...options(), ...extra }) };
}
