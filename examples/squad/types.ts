import type { PlayerInput } from 'roundkeeper';

export type Side = 'squad' | 'enemy';

/** The actor, and the side, that plays the environment stage. It is not a unit. */
export const FIELD = 'field';

/** The side that spectators watch as. */
export const AUDIENCE = 'audience';

/** Column and row, from 0 at the top left. */
export interface Cell {
  x: number;
  y: number;
}

export type Kind =
  | 'lancer'
  | 'ranger'
  | 'signaller'
  | 'trooper'
  | 'picket'
  | 'ripper'
  | 'lobber'
  | 'bulwark'
  | 'sniper'
  | 'sapper';

export interface Unit {
  kind: Kind;
  side: Side;
  hp: number;
  /** Absent until it is deployed. */
  at?: Cell;
  /** The cell that it will shell as its next turn starts. */
  intent?: Cell;
  /** Whether it has laid its mine. */
  hasMined?: true;
}

/** It goes off under the first unit of the other side to step on it. */
export interface Mine {
  side: Side;
  at: Cell;
}

/** An enemy that comes in the environment stage of `round`, or later if its cell is taken. */
export interface Arrival {
  id: string;
  kind: Kind;
  at: Cell;
  round: number;
}

export interface State {
  /** One string a row: `.` floor, `#` wall, `o` crate, `~` vent, `+` deployment zone. */
  terrain: string[];
  /** By actor id. The fallen are removed. */
  units: Record<string, Unit>;
  /** As they fell, for the fog to judge who saw it. Absent until the first does. */
  fallen?: Record<string, Unit>;
  /** Each unit as its foes last saw it, unless they saw it fall. Only bots go by it. */
  lastSeen?: Record<string, Unit>;
  arrivals: Arrival[];
  /** Absent until the first is laid. */
  mines?: Mine[];
  /** The squad loses if it has not won by the end of this round. */
  lastRound: number;
  /** Whether the rules play the enemy, or it is left to input. */
  enemy: 'script' | 'input';
  /**
   * In the second, the squad's overwatch is secret, and the fog lifts at the end. Battles that
   * were begun without it must replay as they were played.
   */
  edition?: 2;
  /** Set as a battle of the second edition ends. */
  isFogLifted?: true;
}

/** The state as a side knows it. */
export interface View extends Omit<State, 'fallen' | 'lastSeen'> {
  mines: Mine[];
  /** Where shells will land, whether or not their lobbers are in sight. */
  marks: Cell[];
}

/** Cues carry their cells, since a unit may be gone by the time they are shown. */
export type Cue =
  | { type: 'placed' | 'stepped' | 'fell'; unit: string; at: Cell }
  | {
      type: 'shot';
      unit: string;
      target: string;
      from: Cell;
      at: Cell;
      chance: number;
      hit: boolean;
    }
  /** What the fog makes of a shot at `unit` by one that is not seen. */
  | { type: 'sniped'; unit: string; at: Cell; hit: boolean }
  | { type: 'hurt'; unit: string; at: Cell; amount: number }
  | { type: 'marked' | 'blast' | 'steam' | 'mined' | 'detonated'; at: Cell }
  | { type: 'refunded'; unit: string };

export type SquadAction =
  | { feat: 'deploy' | 'walk' | 'mark' | 'shell' | 'burst' | 'mine'; target: Cell }
  | { feat: 'shoot' | 'snapShot' | 'counter' | 'rally'; target: string }
  | { feat: 'crossfire'; target: string; partner: string }
  | { feat: 'overwatch' | 'brace' | 'erupt' | 'reinforce' };

export interface Game {
  state: State;
  view: View;
  event: 'appeared' | 'vanished';
  actor: string;
  action: SquadAction;
  stage: 'deploy' | 'player' | 'enemy' | 'environment';
  effect: 'watching' | 'riposte' | 'rallied' | 'braced' | 'recoil' | 'refunded';
  choice: { underFire: 'halt' | 'pressOn' };
  trigger: { stepped: { watchers: string[] }; attacked: { by: string } };
  stat: { aim: undefined; defence: undefined; damage: undefined };
  cue: Cue;
  result: Side;
}

/** What a player can send. */
export type SquadInput = PlayerInput<Game>;
