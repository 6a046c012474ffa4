/** A place on the board, counted from 0 at the top left. */
export interface Cell {
  row: number;
  column: number;
}

/** What fills a cell. Rescuers stand on top of tiles. */
export type Tile = 'floor' | 'wall' | 'fire' | 'door' | 'crate' | 'tank' | 'victim' | 'valuables';

export interface Rescuer {
  /** Its symbol in the diagram, and its actor id. */
  id: string;
  name: string;
  at: Cell;
  /** At 0 the rescuer has left the battle. */
  health: number;
  /** Added to every initiative roll. */
  agility: number;
  /** Added to the next initiative roll only. */
  adrenaline: number;
}

/** The part of the state that decides what a rescuer can do. */
export interface Scene {
  tiles: Tile[][];
  crew: Rescuer[];
}

export interface RescueState extends Scene {
  name: string;
  /** How many victims must be saved. */
  goal: number;
  /** The roof falls at the end of this round. */
  rounds: number;
  /** A cell beside a fire catches on a d6 of this or less. */
  spread: number;
  victims: number;
  saved: number;
  lost: number;
  coins: number;
}

export type RescueAction =
  | { feat: 'walk'; target: Cell }
  | { feat: 'move'; target: Cell }
  | { feat: 'break'; target: Cell }
  | { feat: 'save'; target: Cell }
  | { feat: 'panic' }
  | { feat: 'loot' };

/** Something to animate. The state already shows its outcome. */
export type Cue =
  | { kind: 'step'; who: string; from: Cell; to: Cell }
  | { kind: 'push'; who: string; from: Cell; to: Cell; smothered: boolean }
  | { kind: 'smash'; who: string; from: Cell; to: Cell; tile: Tile }
  | { kind: 'splash'; from: Cell; doused: Cell[] }
  | { kind: 'rescue'; who: string; from: Cell; to: Cell }
  | { kind: 'flail'; who: string; from: Cell; doused: Cell[] }
  | { kind: 'pocket'; who: string; from: Cell; to: Cell; coins: number }
  | { kind: 'spread'; flames: Flame[] }
  | { kind: 'burn'; who: string; at: Cell; health: number }
  | { kind: 'collapse' };

/** One leap of the fire, and the tile that it consumed. */
export interface Flame {
  from: Cell;
  to: Cell;
  tile: Tile;
}

export type Outcome = 'won' | 'victimsLost' | 'crewLost' | 'collapsed';

export interface Rescue {
  state: RescueState;
  actor: string;
  action: RescueAction;
  defaultFeat: 'walk';
  cue: Cue;
  result: Outcome;
}
