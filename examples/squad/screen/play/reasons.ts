// Says why something cannot be done, from what a side sees.
import { gunReaches } from '../../combat.js';
import { EARSHOT } from '../../feats/support.js';
import { distance, isFloor, tileAt, unitAt } from '../../grid.js';
import type { Cell, View } from '../../types.js';
import { profileOf, unitOf } from '../../units.js';
import { FEATS, nameOf, type Feat } from '../words.js';
import type { Sight } from './seat.js';

/** Why a unit has no offer for a feat. */
export function whyNoFeat(state: View, actor: string, feat: Feat): string {
  switch (feat) {
    case 'shoot':
      return `No foe is in ${nameOf(actor)}’s sight and within ${profileOf(state, actor).range} cells.`;
    case 'crossfire':
      return 'A crossfire needs two units with a point each, and a shot at the same foe.';
    case 'rally':
      return `No ally within ${EARSHOT} cells is left to rally.`;
    case 'mark':
      return `${nameOf(actor)} has no foe to shell.`;
    case 'overwatch':
      return `${nameOf(actor)} has no gun.`;
    case 'mine':
      return state.units[actor]?.hasMined
        ? 'The mine is laid.'
        : `No cell beside ${nameOf(actor)} is free.`;
    default:
      return `${nameOf(actor)} is boxed in.`;
  }
}

/** Why it has none at a cell. */
export function whyNotAt(view: Sight, actor: string, feat: Feat, cell: Cell): string {
  const { state } = view;
  if (view.stage === 'deploy') return 'Deploy on a free cell of the striped zone.';
  const other = unitAt(state, cell);
  const { range, move } = profileOf(state, actor);
  const gap = distance(unitOf(state, actor).at, cell);
  if (feat === 'overwatch' || feat === 'brace')
    return `${FEATS[feat].name} needs no target. Confirm it, or pick another action.`;
  if (feat === 'mine') return `A mine goes on a free cell beside ${nameOf(actor)}.`;
  if (feat === 'mark') return 'A shell is aimed at a cell in the teal outline.';
  if (feat === 'rally') return `Pick an ally within ${EARSHOT} cells that is not yet rallied.`;
  if (other && state.units[other]!.side !== view.side) {
    if (gap > range) return `It is ${gap} cells away, and ${nameOf(actor)}’s range is ${range}.`;
    const { kind, at } = unitOf(state, actor);
    if (!gunReaches(state, kind, at, cell)) return `A wall is in ${nameOf(actor)}’s line of fire.`;
    return 'No ally has a point and a shot at it.';
  }
  if (feat !== 'walk') return 'Pick a foe.';
  if (!isFloor(state, cell)) return `A ${tileAt(state, cell) === '#' ? 'wall' : 'crate'} is there.`;
  return `That is beyond one move. ${nameOf(actor)} goes ${move} cells for a point.`;
}
