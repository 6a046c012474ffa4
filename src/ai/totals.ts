import type { Dice } from '../random/dice.js';

type Pool = Dice['pools'][number];

/** The lowest and the highest total of a roll. Every whole number between them can come up. */
export function rangeOf({ pools, modifier }: Dice): [min: number, max: number] {
  let [min, max] = [modifier, modifier];
  for (const { sign, keep, sides } of pools) {
    min += sign > 0 ? keep : -keep * sides;
    max += sign > 0 ? keep * sides : -keep;
  }
  return [min, max];
}

/** The chance of each total of a roll, from the lowest up. */
export function chancesOf({ pools }: Dice): number[] {
  let chances = [1];
  for (const pool of pools) {
    const own = pool.keep === pool.count ? keepingAll(pool) : keepingLowest(pool);
    // The highest dice mirror the lowest, and subtracting a pool mirrors it again.
    if (pool.keepLowest !== pool.sign > 0) own.reverse();
    chances = convolve(chances, own);
  }
  return chances;
}

function keepingAll({ count, sides }: Pool): number[] {
  let chances = [1];
  for (let rolled = 0; rolled < count; rolled++)
    chances = convolve(chances, Array<number>(sides).fill(1 / sides));
  return chances;
}

/** Goes up through the faces, asking how many of the dice that are left show each. */
function keepingLowest({ count, sides, keep }: Pool): number[] {
  if (!keep) return [1];
  const size = keep * (sides - 1) + 1;
  const zeros = () => Array<number>(size).fill(0);
  // By how many dice are kept so far, the chance of each sum. Faces count from 0.
  const kept = Array.from({ length: keep + 1 }, zeros);
  kept[0]![0] = 1;
  for (let face = 0; face < sides; face++) {
    for (let have = keep - 1; have >= 0; have--) {
      const sums = kept[have]!;
      const shares = binomial(count - have, 1 / (sides - face));
      const surplus = shares.splice(keep - have);
      shares.push(surplus.reduce((sum, share) => sum + share));
      for (let sum = 0; sum <= have * face; sum++) {
        const chance = sums[sum]!;
        sums[sum] = 0;
        shares.forEach((share, more) => (kept[have + more]![sum + more * face]! += chance * share));
      }
    }
  }
  return kept[keep]!;
}

/** The chance of each number of successes. It works outwards from the likeliest, against underflow. */
function binomial(tries: number, p: number): number[] {
  const weights = Array<number>(tries + 1).fill(0);
  const mode = Math.min(tries, Math.floor((tries + 1) * p));
  weights[mode] = 1;
  for (let n = mode; n < tries; n++)
    weights[n + 1] = (weights[n]! * (tries - n) * p) / ((n + 1) * (1 - p));
  for (let n = mode; n > 0; n--)
    weights[n - 1] = (weights[n]! * n * (1 - p)) / ((tries - n + 1) * p);
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / total);
}

/** The chances of the sum of two independent numbers. */
function convolve(first: number[], second: number[]): number[] {
  const sums = Array<number>(first.length + second.length - 1).fill(0);
  first.forEach((a, i) => second.forEach((b, j) => (sums[i + j]! += a * b)));
  return sums;
}
