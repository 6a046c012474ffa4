// The bot counts everything in hit points.
import type { Kind } from '../types.js';

export const sum = <T>(items: readonly T[], value: (item: T) => number) =>
  items.reduce((total, item) => total + value(item), 0);

/** A unit fights as well on its last hit point as on its first, and a lobber from anywhere. */
export const worthOf = ({ kind, hp }: { kind: Kind; hp: number }) =>
  hp + (kind === 'lobber' ? 8 : 5);

/** What a unit loses to one hit, on average. */
export function harm(unit: { kind: Kind; hp: number }, least: number, most = least): number {
  let total = 0;
  for (let hit = least; hit <= most; hit++) total += hit < unit.hp ? hit : worthOf(unit);
  return total / (most - least + 1);
}
