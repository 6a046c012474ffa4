import type { QueryContext } from 'roundkeeper';
import { hitChance, targetsOf } from './combat.js';
import { minePlaces } from './feats/mines.js';
import { canMark } from './feats/mortar.js';
import { walksOf } from './feats/movement.js';
import { inBlast, stepsTo } from './grid.js';
import { best, exposure, goalsOf, hazard, knownTo, offence } from './tactics.js';
import type { Cell, Game, SquadAction } from './types.js';
import { alliesOf, foesOf, profileOf, unitOf } from './units.js';

/** The next action of an enemy. It knows only what its side sees, and rolls no dice. */
export function enemyAction(ctx: QueryContext<Game>): SquadAction {
  const { actor } = ctx;
  const known = knownTo(ctx, 'enemy');
  const { state } = known;
  const cellOf = (id: string) => unitOf(state, id).at;
  const foes = foesOf(state, actor).map(cellOf);

  if (profileOf(state, actor).talent === 'mortar') {
    const allies = alliesOf(state, actor).map(cellOf);
    const caught = (cells: Cell[], at: Cell) => cells.filter((cell) => inBlast(at, cell)).length;
    const marks = foes.filter((cell) => canMark(ctx, cell));
    const target = best(marks, (cell) => caught(foes, cell) - caught(allies, cell));
    return target ? { feat: 'mark', target } : { feat: 'brace' };
  }

  const target = best(targetsOf(state, actor), (id) => hitChance(known, actor, id));
  const isLastPoint = ctx.budget(actor) === 1;
  if (target && isLastPoint) return { feat: 'shoot', target };
  if (isLastPoint && profileOf(state, actor).range > 1) return { feat: 'overwatch' };

  const steps = stepsTo(state, goalsOf(state, 'enemy', ctx.round));
  const place = best(minePlaces(ctx), (cell) => -steps(cell));
  if (place && foes.length > 0 && steps(place) <= 6) return { feat: 'mine', target: place };

  const worth = (cell: Cell) =>
    2 * offence(known, actor, cell) -
    0.2 * exposure(known, actor, cell) -
    hazard(state, cell) -
    (target ? 0 : 0.5 * steps(cell));
  const to = best(walksOf(state, actor), worth);
  // A unit that has a shot moves only for a clearly better one.
  if (to && worth(to) > worth(cellOf(actor)) + (target ? 1 : 0))
    return { feat: 'walk', target: to };
  return target ? { feat: 'shoot', target } : { feat: 'overwatch' };
}
