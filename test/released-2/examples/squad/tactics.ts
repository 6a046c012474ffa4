// Judgements for the enemy's script and the scripted players, by the rules' own formulas.
import type { QueryContext } from 'roundkeeper';
import { gunReaches, hitChance } from './combat.js';
import { cellsOf, distance, inBlast, isFloor, tileAt } from './grid.js';
import { VENT_DAMAGE } from './feats/environment.js';
import { viewOf } from './sight.js';
import type { Cell, Game, Side, View } from './types.js';
import { foesOf, otherSide, PROFILES, profileOf, unitOf, unitsOf } from './units.js';

/** What a side has to go by: its view, and the stats of the units in it. */
export interface Known extends Pick<QueryContext<Game>, 'stat'> {
  state: View;
}

/** A query sees through fog, so every judgement starts from this instead. */
export const knownTo = (ctx: QueryContext<Game>, side: Side): Known => ({
  state: viewOf(ctx.state, side),
  stat: ctx.stat.bind(ctx),
});

/** The first item with the highest score. */
export function best<T>(items: readonly T[], score: (item: T) => number): T | undefined {
  const scores = items.map(score);
  return items[scores.indexOf(Math.max(...scores))];
}

/** The mean damage of a unit's shot at another, if they stood on these cells. */
export function punch(known: Known, id: string, target: string, from: Cell, to: Cell): number {
  if (!gunReaches(known.state, known.state.units[id]!.kind, from, to)) return 0;
  const [least, most] = profileOf(known.state, id).damage;
  const damage = known.stat('damage', id, (least + most) / 2);
  return (hitChance(known, id, target, from, to) / 100) * damage;
}

/** The mean damage of the best shot that a unit would have from a cell. */
export function offence(known: Known, id: string, at: Cell): number {
  const shotAt = (foe: string) => punch(known, id, foe, at, unitOf(known.state, foe).at);
  return Math.max(0, ...foesOf(known.state, id).map(shotAt));
}

/** The mean damage that it would take there, from one shot by each foe. */
export function exposure(known: Known, id: string, at: Cell): number {
  const shotBy = (foe: string) => punch(known, foe, id, unitOf(known.state, foe).at, at);
  return foesOf(known.state, id).reduce((sum, foe) => sum + shotBy(foe), 0);
}

/** The damage that vents and marked shells are sure to do at a cell. */
export const hazard = (state: View, at: Cell) =>
  state.marks.filter((mark) => inBlast(mark, at)).length * PROFILES.lobber.damage[0] +
  (tileAt(state, at) === '~' ? VENT_DAMAGE : 0);

/**
 * Where a side heads: for the foes in sight, or else for the other side's end of the map, which it
 * sweeps from the middle to the top and the bottom.
 */
export function goalsOf(state: View, side: Side, round: number): Cell[] {
  const foes = unitsOf(state, otherSide(side)).map((foe) => unitOf(state, foe).at);
  if (foes.length > 0) return foes;
  const floor = cellsOf(state).filter((cell) => isFloor(state, cell));
  const x = side === 'squad' ? state.terrain[0]!.length - 2 : 1;
  const y = (state.terrain.length - 1) * [0.5, 0.5, 0, 1][Math.floor(round / 2) % 4]!;
  return [best(floor, (cell) => -distance(cell, { x, y }))!];
}
