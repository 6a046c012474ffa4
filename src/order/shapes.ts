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
} from '../data/shape.js';
import type { Id } from '../model/game.js';
import type { ChargeData, ChargeRank } from './charge.js';
import type { InitiativeData, InitiativeRank } from './initiative.js';
import { isScore } from './score.js';
import type { SidesData } from './sides.js';
import type { OrderShapes } from './strategy.js';
import type { TurnOrder } from '../turns/turn-order.js';

// Each order brings its own, so that a game bundles only those that it uses.

/** Keeps every sum of charges exact. */
export const MOST = 1e12;
export const WHOLE = 'a whole number within ±1e12';
export const isWhole = (value: unknown): value is number =>
  Number.isInteger(value) && Math.abs(value as number) <= MOST;

export function initiativeShapes(): OrderShapes {
  const rank = optional(record<InitiativeRank>({ score: is('a score', isScore), tie: aNumber }));
  return {
    rank,
    saved: record<InitiativeData>({ passed: rank }),
  };
}

export function sidesShapes(): OrderShapes {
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
}

export function chargeShapes(): OrderShapes {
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
}

export const emptyShapes = (): OrderShapes => ({ rank: anything, saved: fields({}) });
