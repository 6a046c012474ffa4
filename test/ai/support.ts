import { smallBattle } from '../support/battles.js';

export const GO = { feat: 'go' };

/** A small battle whose feat `go` is `run`. The state has a number `n` beside its `log`. */
export const battleOf = (run, rules = {}, options = {}) =>
  smallBattle(
    { ...rules, feats: { go: typeof run === 'function' ? { run } : run, ...rules.feats } },
    { state: { n: 0, log: [] }, ...options },
  );

/** A feat that logs who played it. */
export const logs = (name, more = {}) => ({
  run: (ctx) => void ctx.state.log.push(`${ctx.actor} ${name}`),
  ...more,
});

/** A feat in which its actor picks a letter. */
export const chooses = {
  waits: true,
  *run(ctx) {
    ctx.state.log.push('asked');
    ctx.state.log.push(...(yield* ctx.choose(ctx.actor, 'letter', ['x', 'y', 'z'], { max: 2 })));
  },
};
