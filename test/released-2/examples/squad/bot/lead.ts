// The score of the search.
import { effectOn } from '../effects.js';
import { distance, inBlast } from '../grid.js';
import type { Cell } from '../types.js';
import { newUnit, unitsOf } from '../units.js';
import { prospectsOf, type Scene } from './prospects.js';
import { sum, worthOf } from './worth.js';

/** A mark seldom hits, but each foe under one loses a point in getting away. */
export const marksWorth = ({ foes }: Scene, marks: Cell[]) =>
  1.2 * sum(foes, ({ at }) => Number(marks.some((mark) => inBlast(mark, at))));

export const mineWorth = ({ foes }: Scene, mine: Cell) =>
  foes.some(({ at }) => distance(at, mine) <= 3) ? 0.5 : 0;

/** How far a side is ahead, with what its unspent points should bring. It uses the scene up. */
export function leadIn(scene: Scene): number {
  const { ctx, side, view, foes } = scene;
  const waves = sum(ctx.state.arrivals, ({ kind }) => worthOf(newUnit(kind, 'enemy')));
  let lead = side === 'enemy' ? waves + marksWorth(scene, view.marks) : -waves;
  lead += sum(view.mines, ({ at }) => mineWorth(scene, at)) - sum(foes, worthOf);
  for (const id of unitsOf(ctx.state, side)) {
    const { unit, points, plan, watch, brace, shotAt } = prospectsOf(scene, id);
    lead += worthOf(unit) + plan(points);
    if (effectOn(ctx, id, 'watching')) lead += watch(unit.at);
    if (effectOn(ctx, id, 'braced')) lead += brace(unit.at);
    if (points === 0) continue;
    // Or every unit would count on the same kill, and making it would seem a loss.
    for (const foe of foes) foe.unclaimed *= 1 - shotAt(foe, unit.at) / worthOf(foe);
  }
  return lead;
}
