import type { GameTypes } from '../model/game.js';
import type { Order } from '../model/order.js';
import type { Strategy } from './strategy.js';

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
  const strategy: Strategy = {
    name: 'byBeats',
    open: (host) => ({
      name: 'byBeats',
      beats: true,
      layOut: () => host.actors().forEach((actor) => host.addTurn(actor)),
      join(actor, wantsTurn) {
        // Once the turns have opened, its place has passed.
        if (host.hasBegun()) return false;
        if (wantsTurn) host.insertTurn(actor, () => false);
        return true;
      },
      save: () => ({}),
    }),
    allow({ playsAtOnce, name }) {
      if (!playsAtOnce) return;
      throw new TypeError(
        `byBeats cannot serve planning "${name}", as a beat needs everyone's actions first. Use "simultaneous", "ahead" or "free".`,
      );
    },
  };
  return strategy;
}
