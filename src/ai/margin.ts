/** 95% of a normal distribution lies within this many standard deviations. */
const Z = 1.96;

/**
 * A 95% margin for each of some sampled shares: the longest arm of their Wilson intervals, with the
 * continuity correction. The textbook formula would claim certainty for a share of 0 or 1.
 */
export function marginOf(shares: readonly number[], samples: number): number {
  const weight = (Z * Z) / samples;
  return shares.reduce((widest, share) => {
    // The longer arm is the one towards a half.
    const low = Math.min(share, 1 - share);
    const p = low + 0.5 / samples;
    const spread = Math.sqrt(weight * p * (1 - p) + (weight * weight) / 4);
    return Math.max(widest, (p + weight / 2 + spread) / (1 + weight) - low);
  }, 0);
}
