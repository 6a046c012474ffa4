import {
  aCount,
  anId,
  aNumber,
  anything,
  fault,
  fields,
  listOf,
  is,
  oneOf,
  optional,
  record,
  setOf,
  type Shape,
} from '../data/shape.js';
import type { Id } from '../model/game.js';
import { isWhole, WHOLE, type ChargeData, type ChargeRank } from '../order/charge.js';
import type { InitiativeData, InitiativeRank } from '../order/initiative.js';
import { isScore } from '../order/score.js';
import type { SidesData } from '../order/sides.js';
import type { Strategy } from '../order/strategy.js';
import type { TurnOrder } from '../turns/turn-order.js';

/** For each order, the shapes of what it saves and of an actor's `rank`. */
export const ORDER_SHAPES: Record<Strategy['name'], () => { saved: Shape; rank: Shape }> = {
  byInitiative() {
    const rank = optional(record<InitiativeRank>({ score: is('a score', isScore), tie: aNumber }));
    return {
      rank,
      saved: record<InitiativeData>({ passed: rank }),
    };
  },
  bySides() {
    const sides = setOf(anId);
    const table = record<TurnOrder<Id>>(
      { seats: sides, active: aCount, direction: oneOf(1, -1), turns: aCount, rounds: aCount },
      ({ seats, active }, path) => {
        if (active && active >= seats.length) fault(`${path}.active`, 'is past the last seat.');
      },
    );
    return {
      rank: anything,
      saved: record<SidesData>({ table, lineup: sides, reached: aCount }),
    };
  },
  byCharge() {
    const rank = record<ChargeRank>({
      charge: is(WHOLE, isWhole),
      since: aCount,
      speed: is(WHOLE, (speed) => isWhole(speed) && speed >= 0),
      ticket: aCount,
    });
    const away = optional(listOf(fields({ id: anId, rank })));
    return {
      rank: optional(rank),
      saved: record<ChargeData>({ ticket: aCount, dealt: aCount, end: aCount, away }),
    };
  },
  byLineup: () => ({ rank: anything, saved: fields({}) }),
  byBeats: () => ({ rank: anything, saved: fields({}) }),
};
