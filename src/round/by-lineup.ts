import type { GameTypes } from '../model/game.js';
import type { Order } from '../model/order.js';
import { lineupStrategy, type LineupOptions } from '../order/lineup.js';
import type { Strategy } from '../order/strategy.js';
import type { PoolsSlot } from './core/slots.js';
import { poolsOf } from './core/turns/pools.js';
import type { TurnParts } from './core/turns/turns.js';

/** The order brings its part of the machine, so that other games do not bundle it. */
export interface LineupOrder extends Strategy {
  makePools(m: TurnParts): PoolsSlot;
}

/**
 * An order of your own: a rule lists the turns of each round.
 * @example
 * ```ts
 * import { Battle, byLineup, defineRules } from 'roundkeeper';
 *
 * const rules = defineRules({
 *   order: byLineup({ lineup: () => ['dragon', 'knight', 'dragon'] }),
 *   feats: { wait: { run() {} } },
 * });
 * const battle = new Battle(rules, { state: {}, actors: ['knight', 'dragon'] });
 * console.log(battle.forecast(3).map((turn) => turn.actor)); // dragon, knight, dragon
 * ```
 * @category Order
 */
export function byLineup<G extends GameTypes = GameTypes>(options: LineupOptions<G>): Order<G> {
  const order: LineupOrder = { ...lineupStrategy(options), makePools: poolsOf };
  return order;
}
