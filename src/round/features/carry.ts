import { copyData } from '../../data/json.js';
import { CARRIED } from '../../format/carried.js';
import type { Carried } from '../../model/saves.js';
import type { Actor } from '../core/records.js';

/** What an actor takes along to another battle. Its actions stay behind, so their cards are in its hand again. */
export function carry(
  { id, deck, effects = new Set() }: Actor,
  version: number,
  levels: Record<string, { left: number }> | undefined,
): Carried {
  const carried: Carried = {
    ...CARRIED,
    version,
    id,
    deck: deck && { ...deck, hand: [...deck.hand, ...deck.reserved], reserved: [] },
    effects: [...effects].flatMap(({ effect: { id, on, ...effect } }) =>
      // Such an effect was only for the turn that is running.
      effect.until?.count === 0 ? [] : [effect],
    ),
    resources:
      levels && Object.fromEntries(Object.entries(levels).map(([name, { left }]) => [name, left])),
  };
  return copyData(carried, 'carried');
}
