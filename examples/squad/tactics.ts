// Rough judgements for the enemy's script and the scripted players. They leave effects out.
import { reaches } from './combat.js';
import { cellsOf, coverAt, distance, inBlast, isFloor, tileAt } from './grid.js';
import { VENT_DAMAGE } from './feats/environment.js';
import type { Cell, State, View } from './types.js';
import { foesOf, PROFILES, profileOf, unitOf } from './units.js';

/** The first item with the highest score. */
export function best<T>(items: readonly T[], score: (item: T) => number): T | undefined {
  const scores = items.map(score);
  return items[scores.indexOf(Math.max(...scores))];
}

/** The mean damage of a unit's shot between two cells. */
export function punch(state: State, id: string, from: Cell, to: Cell): number {
  if (!reaches(state, id, from, to)) return 0;
  const { aim, damage } = profileOf(state, id);
  return (((aim - coverAt(state, to, from)) / 100) * (damage[0] + damage[1])) / 2;
}

/** The mean damage of the best shot that a unit would have from a cell. */
export const offence = (state: State, id: string, at: Cell) =>
  Math.max(0, ...foesOf(state, id).map((foe) => punch(state, id, at, unitOf(state, foe).at)));

/** The mean damage that it would take there, from one shot by each foe. */
export const exposure = (state: State, id: string, at: Cell) =>
  foesOf(state, id).reduce((sum, foe) => sum + punch(state, foe, unitOf(state, foe).at, at), 0);

/** The damage that vents and marked shells are sure to do at a cell. */
export const hazard = (state: View, at: Cell) =>
  state.marks.filter((mark) => inBlast(mark, at)).length * PROFILES.lobber.damage[0] +
  (tileAt(state, at) === '~' ? VENT_DAMAGE : 0);

/**
 * Where a unit heads: for the foes in sight, or else for the other side's end of the map, which it
 * sweeps from the middle to the top and the bottom.
 */
export function goalsOf(state: View, id: string, round: number): Cell[] {
  const foes = foesOf(state, id).map((foe) => unitOf(state, foe).at);
  if (foes.length > 0) return foes;
  const floor = cellsOf(state).filter((cell) => isFloor(state, cell));
  const x = unitOf(state, id).side === 'squad' ? state.terrain[0]!.length - 2 : 1;
  const y = (state.terrain.length - 1) * [0.5, 0.5, 0, 1][Math.floor(round / 2) % 4]!;
  return [best(floor, (cell) => -distance(cell, { x, y }))!];
}
