import type { Cell, Kind, Side, State, Unit } from './types.js';

export interface Profile {
  hp: number;
  /** Steps for one action point. */
  move: number;
  range: number;
  /** The chance to hit a foe in the open, in percent. */
  aim: number;
  /** The least and the most that a hit does. */
  damage: readonly [number, number];
  talent?: 'counter' | 'rally' | 'mortar' | 'mine';
  /** Foes see it only from close by, even when it fires. */
  concealed?: true;
}

export const PROFILES: Record<Kind, Profile> = {
  lancer: { hp: 10, move: 4, range: 3, aim: 85, damage: [3, 4], talent: 'counter' },
  ranger: { hp: 6, move: 3, range: 8, aim: 80, damage: [2, 4] },
  signaller: { hp: 7, move: 4, range: 5, aim: 70, damage: [2, 3], talent: 'rally' },
  trooper: { hp: 8, move: 4, range: 6, aim: 75, damage: [2, 4], talent: 'mine' },
  picket: { hp: 5, move: 3, range: 6, aim: 65, damage: [2, 3] },
  ripper: { hp: 4, move: 5, range: 1, aim: 80, damage: [2, 3] },
  lobber: { hp: 5, move: 2, range: 14, aim: 0, damage: [4, 4], talent: 'mortar' },
  bulwark: { hp: 9, move: 3, range: 3, aim: 70, damage: [3, 4], talent: 'counter' },
  sniper: { hp: 3, move: 2, range: 8, aim: 70, damage: [2, 3], concealed: true },
  sapper: { hp: 4, move: 4, range: 3, aim: 65, damage: [2, 3], talent: 'mine', concealed: true },
};

/** Checks a side that the library hands over, where the field and the audience are sides too. */
export function sideOf(side: string | number): Side {
  if (side === 'squad' || side === 'enemy') return side;
  throw new RangeError(`Only "squad" and "enemy" can be played, not "${side}".`);
}

export const otherSide = (side: Side): Side => (side === 'squad' ? 'enemy' : 'squad');

export const newUnit = (kind: Kind, side: Side): Unit => ({ kind, side, hp: PROFILES[kind].hp });

/** A unit that is known to be on the board. */
export function unitOf(state: State, id: string): Unit & { at: Cell } {
  const unit = state.units[id];
  if (!unit?.at) throw new Error(`"${id}" is not on the board.`);
  return unit as Unit & { at: Cell };
}

export const profileOf = (state: State, id: string) => PROFILES[state.units[id]!.kind];

/** The ids of a side's units on the board. */
export const unitsOf = (state: State, side: Side) =>
  Object.keys(state.units).filter((id) => state.units[id]!.side === side && state.units[id]!.at);

export const foesOf = (state: State, id: string) =>
  unitsOf(state, otherSide(unitOf(state, id).side));

export const alliesOf = (state: State, id: string) =>
  unitsOf(state, unitOf(state, id).side).filter((other) => other !== id);
