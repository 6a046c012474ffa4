// What the soak does to random rules: it counts their calls, and may take the battle's dice away.
import { chooser } from '../random-rules.js';

/** Far more than the fuel of the random rules allows between two inputs, or in a whole replay. */
const MOST_CALLS = 200_000;

/** These get no context, or are no rules. */
const UNTOUCHED = ['order', 'codec', 'view'];

/** These may roll, but must not write to the state. */
const READ_ONLY = ['effectOrder', 'aiChoose'];

/** What `randomRules` is given for a seed. Lineups have the most states, so they get a larger share. */
export const settingsOf = (seed) => ({
  long: true,
  order: chooser(`order ${seed}`).chance(0.2) ? 'lineup' : undefined,
});

/** Dice that live in the state. The battle sees no roll, so what they decide can be undone. */
function quietDice(ctx) {
  function float() {
    const { state } = ctx;
    state.luck = ((state.luck ?? 1) * 48271) % 2147483647;
    return state.luck / 2147483647;
  }
  const int = (min, max) => min + Math.floor(float() * (max - min + 1));
  return {
    float,
    int,
    pick: (list) => list[int(0, list.length - 1)],
    chance: (share) => float() < share,
    roll: () => int(2, 12),
    shuffle: (list) => ctx.random.shuffle(list),
  };
}

function withQuietDice(ctx) {
  const own = { __proto__: null, random: quietDice(ctx) };
  function get(_, key) {
    const value = own[key] ?? ctx[key];
    return typeof value === 'function' ? (own[key] ??= value.bind(ctx)) : value;
  }
  return new Proxy({}, { get });
}

/**
 * The rules with each call counted: past a limit they throw, which breaks a loop that asks them.
 * `lap()` starts the count anew, and throws if it was passed. `quiet` rules roll dice of their own.
 */
export function guard(base, { quiet }) {
  let calls = 0;
  const contexts = new WeakMap();
  const quieted = (ctx) => contexts.get(ctx) ?? contexts.set(ctx, withQuietDice(ctx)).get(ctx);
  function wrap(rule, key) {
    if (UNTOUCHED.includes(key)) return rule;
    if (Array.isArray(rule)) return rule.map(wrap);
    if (rule?.constructor === Object)
      return Object.fromEntries(Object.entries(rule).map(([key, each]) => [key, wrap(each, key)]));
    if (typeof rule !== 'function') return rule;
    const isQuiet = quiet && !READ_ONLY.includes(key);
    return (ctx, ...rest) => {
      if (++calls > MOST_CALLS) throw new Error(`${key} was called in an endless loop`);
      return rule(isQuiet ? quieted(ctx) : ctx, ...rest);
    };
  }
  function lap() {
    if (calls > MOST_CALLS)
      throw new Error(`A driver spins: it made ${MOST_CALLS} calls of rules.`);
    calls = 0;
  }
  return { rules: wrap(base), lap };
}
