/** The 95% Wilson interval for a chance of winning, from 0 to 1. */
export function wilson(wins: number, games: number): [low: number, high: number] {
  const z = 1.96;
  const centre = wins + z ** 2 / 2;
  const reach = z * Math.sqrt((wins * (games - wins)) / games + z ** 2 / 4);
  return [Math.max(0, centre - reach) / (games + z ** 2), (centre + reach) / (games + z ** 2)];
}
