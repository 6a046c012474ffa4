// What holds for all the futures of one decision, worked out once from a side's view.
import { chanceOf, gunReaches } from '../combat.js';
import { RECOIL } from '../effects.js';
import { coverAt, indexOf, routes, stepsTo } from '../grid.js';
import { goalsOf } from '../tactics.js';
import type { Cell, Kind, Side, View } from '../types.js';
import { otherSide, PROFILES, profileOf, unitsOf } from '../units.js';

/** What a step nearer the goal is worth while facing guns with time in hand, and otherwise. */
const PATIENT = 0.15;
const HASTY = 0.6;

export interface Survey {
  side: Side;
  /** What it costs to stand so far from the fight. The goal stays put, or a kill would seem to lose ground. */
  lag: (at: Cell) => number;
  /** Gives the mean damage that a unit could do at a cell next turn, by two shots or a walk and one. */
  threatOf: (kind: Kind, from: Cell) => (at: Cell) => number;
}

export function surveyFor(view: View, side: Side, round: number): Survey {
  const steps = stepsTo(view, goalsOf(view, side, round));
  const isFaced = unitsOf(view, otherSide(side)).some(
    (foe) => profileOf(view, foe).talent !== 'mortar',
  );
  const haste = isFaced && view.lastRound - round >= 6 ? PATIENT : HASTY;
  const threats: Record<string, (at: Cell) => number> = {};
  return {
    side,
    // A cell may be walled off from the goal.
    lag: (at) => haste * Math.min(steps(at), 99),
    threatOf: (kind, from) =>
      (threats[`${kind} ${from.x},${from.y}`] ??= threatOf(view, kind, from)),
  };
}

function threatOf(view: View, kind: Kind, start: Cell): (at: Cell) => number {
  const { aim, damage, move } = PROFILES[kind];
  const stands = routes(view, [start], move);
  const chance = (from: Cell, at: Cell, recoil = 0) =>
    gunReaches(view, kind, from, at) ? chanceOf(aim - recoil, coverAt(view, at, from)) / 100 : 0;
  const hits = (at: Cell) =>
    Math.max(
      chance(start, at) + chance(start, at, RECOIL),
      ...stands.map(({ to }) => chance(to, at)),
    );
  const known: number[] = [];
  return (at) => (known[indexOf(view, at)] ??= (hits(at) * (damage[0] + damage[1])) / 2);
}
