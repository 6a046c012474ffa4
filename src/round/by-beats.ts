import type { GameTypes } from '../model/game.js';
import type { Order } from '../model/order.js';
import { beatsStrategy } from '../order/beats.js';
import type { Strategy } from '../order/strategy.js';
import { stepBeats } from './core/turns/in-beats.js';
import type { TurnParts } from './core/turns/turns.js';
import { Beats, type BeatsHost } from './features/beats.js';

/** The order brings its part of the machine, so that other games do not bundle it. */
export interface BeatsOrder extends Strategy {
  makeBeats(m: BeatsHost & TurnParts): Beats;
}

/**
 * Everyone at once: each actor's first action in one beat, then each one's second in the next.
 * @example
 * ```ts
 * import { byBeats, defineRules } from 'roundkeeper';
 *
 * export const rules = defineRules({
 *   order: byBeats(),
 *   planning: 'simultaneous',
 *   feats: { dash: { canRun: (ctx) => ctx.beat.length === 1 || 'They collide', run() {} } },
 * });
 * ```
 * @category Order
 */
export function byBeats<G extends GameTypes = GameTypes>(): Order<G> {
  const order: BeatsOrder = {
    ...beatsStrategy(),
    makeBeats: (m) => new Beats(m, (front) => stepBeats(m, front)),
  };
  return order;
}
