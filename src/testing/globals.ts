/** Runs a rule, and tells of each use of `Math.random` or `Date.now`. Both are put back afterwards. */
export function watchingGlobals<T>(run: () => T, tell: (deed: string, advice: string) => void): T {
  const restoreRandom = watchCalls(Math, 'random', () =>
    tell('called Math.random', 'Use ctx.random, and pass ctx.random.float to a deck or a shuffle.'),
  );
  const restoreNow = watchCalls(Date, 'now', () => {
    // A test runner stamps each line that a rule logs.
    if (!new Error().stack?.includes('node:internal/console/'))
      tell('called Date.now', 'Count ctx.round or ctx.time, or send the time in an action.');
  });
  try {
    return run();
  } finally {
    restoreRandom();
    restoreNow();
  }
}

/** Nothing but replacing a global function tells of its calls. Returns a function that puts it back. */
function watchCalls<Name extends string>(
  owner: Record<Name, () => number>,
  name: Name,
  onCall: () => void,
): () => void {
  const original = owner[name];
  owner[name] = () => (onCall(), original.call(owner));
  return () => void (owner[name] = original);
}
