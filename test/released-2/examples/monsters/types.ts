/** Each team is a side, and also an actor without turns: it chooses, and bears the side's effects. */
export const TEAMS = ['dune', 'reef'] as const;
export type Team = (typeof TEAMS)[number];

/** An actor without turns, for what belongs to neither team. */
export const ARENA = 'arena';

/** Moves aim at a place, and hit whoever stands there when their time comes. */
export type Place = `${Team} ${'left' | 'right'}`;

type Strike = 'ram' | 'dart' | 'startle' | 'singe' | 'hitAndRun';
export type Move = Strike | 'slipstream' | 'topsyTurvy';

export interface Monster {
  hp: number;
  speed: number;
  moves: Move[];
  ability?: 'skittish';
  /** A monster without one is on the bench, or has fainted. */
  place?: Place;
}

export interface Game {
  state: Record<string, Monster>;
  actor: string;
  action: { feat: Strike; target: Place } | { feat: 'slipstream' | 'topsyTurvy' | 'replace' };
  effect: 'burn' | 'flinch' | 'skittish' | 'hurried' | 'slipstream' | 'topsyTurvy';
  choice: { replacement: string };
  trigger: { flinched: undefined };
  stat: { speed: undefined };
  cue: string;
  result: Team;
}
