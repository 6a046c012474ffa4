import { intercept } from './intercept.js';

/** Runs a rule, and tells of each use of `Math.random` or `Date.now`. Both are put back afterwards. */
export function watchingGlobals<T>(run: () => T, tell: (deed: string, advice: string) => void): T {
  const restoreRandom = intercept(Math, 'random', (random) => {
    tell('called Math.random', 'Use ctx.random, and pass ctx.random.float to a deck or a shuffle.');
    return random();
  });
  const restoreNow = intercept(Date, 'now', (now) => {
    // A test runner stamps each line that a rule logs.
    if (!new Error().stack?.includes('node:internal/console/'))
      tell('called Date.now', 'Count ctx.round or ctx.time, or send the time in an action.');
    return now();
  });
  try {
    return run();
  } finally {
    restoreRandom();
    restoreNow();
  }
}
