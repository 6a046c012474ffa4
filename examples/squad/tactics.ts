// Rough judgements for the enemy's script and the scripted players. They leave effects out.
import { reaches } from './combat.js';
import { coverAt, inBlast, tileAt } from './grid.js';
import { VENT_DAMAGE } from './feats/environment.js';
import type { Cell, State } from './types.js';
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
export const hazard = (state: State, at: Cell) =>
  Object.values(state.units).reduce(
    (sum, { kind, intent }) => sum + (intent && inBlast(intent, at) ? PROFILES[kind].damage[0] : 0),
    tileAt(state, at) === '~' ? VENT_DAMAGE : 0,
  );
