// Who sees whom. The fog, the queries and the scripts all ask here, so they cannot disagree.
import { distance, inSight } from './grid.js';
import { AUDIENCE, type Cell, type State, type Unit, type View } from './types.js';
import { PROFILES } from './units.js';

/** A concealed unit shows only from this near. */
export const SPOTTING_RANGE = 3;

/** Whether any foe has a unit in sight. */
export function isSpotted(state: State, { kind, side, at }: Unit): boolean {
  if (!at) return false;
  const range = PROFILES[kind].concealed ? SPOTTING_RANGE : Infinity;
  for (const id in state.units) {
    const foe = state.units[id]!;
    if (foe.side === side || !foe.at) continue;
    if (distance(foe.at, at) <= range && inSight(state, foe.at, at)) return true;
  }
  return false;
}

/**
 * Whether a side sees a unit, or the place where it fell. The audience sees only what both sides
 * do, so a player gains nothing by watching.
 */
export function sees(state: State, side: string | number, id: string): boolean {
  const unit = state.units[id] ?? state.fallen?.[id];
  if (!unit) return false;
  if (unit.side === side) return true;
  if (side !== 'squad' && side !== 'enemy' && side !== AUDIENCE) return false;
  return state.isFogLifted ?? isSpotted(state, unit);
}

/** Whether a unit's overwatch is kept from its foes, who would otherwise wait just out of its range. */
export const watchesInSecret = (state: State, id: string) =>
  state.edition === 2 && state.units[id]?.side === 'squad';

/** It names each field, so that one added to the state stays secret until it is listed here. */
export function viewOf(state: State, side: string | number): View {
  const units: View['units'] = {};
  const marks: Cell[] = [];
  for (const id in state.units) {
    const unit = state.units[id]!;
    if (sees(state, side, id)) units[id] = unit;
    if (unit.intent) marks.push(unit.intent);
  }
  return {
    terrain: state.terrain,
    units,
    arrivals: side === 'enemy' ? state.arrivals : [],
    mines: (state.mines ?? []).filter((mine) => mine.side === side),
    marks,
    lastRound: state.lastRound,
    enemy: state.enemy,
    ...(state.edition && { edition: state.edition }),
    ...(state.isFogLifted && { isFogLifted: true }),
  };
}
