import { isList, need } from '../model/checks.js';
import type { Rulebook } from '../model/define-rules.js';
import type { Strategy } from '../model/order.js';
import { BattleRecord } from '../model/record.js';
import { bySides } from '../order/sides.js';
import { seedGenerator } from '../random/rng.js';
import { addContexts } from './context.js';
import { checkEntrant, join } from './roster.js';

export const strategyOf = (rules: Rulebook): Strategy => rules.order ?? (bySides() as Strategy);

/** A record with no actors, on the order's saved data if there is any. */
export function blankRecord(rules: Rulebook, savedOrder?: unknown): BattleRecord {
  const b = new BattleRecord(rules);
  addContexts(b);
  b.order = strategyOf(rules).open(b, savedOrder);
  return b;
}

export function newRecord(
  rules: Rulebook,
  state: unknown,
  actors: unknown,
  seed: number | string,
): BattleRecord {
  need(isList(actors), 'actors', 'an array', actors);
  const b = blankRecord(rules);
  b.state = state;
  b.rng = seedGenerator(seed);
  for (const actor of actors) join(b, checkEntrant(b, actor));
  b.events.length = 0;
  return b;
}
