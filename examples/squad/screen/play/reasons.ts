// Says why something cannot be done, from what the squad sees.
import { gunReaches } from '../../combat.js';
import { EARSHOT } from '../../feats/support.js';
import { distance, isFloor, tileAt, unitAt } from '../../grid.js';
import type { Cell, View } from '../../types.js';
import { profileOf, unitOf } from '../../units.js';
import type { Feat } from '../words.js';
import type { Sight } from './show.js';

/** Why a unit has no offer for a feat. */
export function whyNoFeat(state: View, actor: string, feat: Feat): string {
  switch (feat) {
    case 'shoot':
      return `No foe is in ${actor}’s sight and within ${profileOf(state, actor).range} cells.`;
    case 'crossfire':
      return 'A crossfire needs two units with a point each, and a shot at the same foe.';
    case 'rally':
      return `No ally within ${EARSHOT} cells is left to rally.`;
    case 'mine':
      return state.units[actor]?.hasMined
        ? 'The mine is laid.'
        : `No cell beside ${actor} is free.`;
    default:
      return `${actor} is boxed in.`;
  }
}

/** Why it has none at a cell. */
export function whyNotAt(view: Sight, actor: string, feat: Feat, cell: Cell): string {
  const { state } = view;
  if (view.stage === 'deploy') return 'Deploy on a free cell of the striped zone.';
  const other = unitAt(state, cell);
  const { range, move } = profileOf(state, actor);
  const gap = distance(unitOf(state, actor).at, cell);
  if (feat === 'mine') return `A mine goes on a free cell beside ${actor}.`;
  if (feat === 'rally') return `Pick an ally within ${EARSHOT} cells that is not yet rallied.`;
  if (other && state.units[other]!.side === 'enemy') {
    if (gap > range) return `It is ${gap} cells away, and ${actor}’s range is ${range}.`;
    const { kind, at } = unitOf(state, actor);
    if (!gunReaches(state, kind, at, cell)) return `A wall is in ${actor}’s line of fire.`;
    return 'No ally has a point and a shot at it.';
  }
  if (feat !== 'walk') return 'Pick a foe.';
  if (!isFloor(state, cell)) return `A ${tileAt(state, cell) === '#' ? 'wall' : 'crate'} is there.`;
  return `That is beyond one move. ${actor} goes ${move} cells for a point.`;
}
