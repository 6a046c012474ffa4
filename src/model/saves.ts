import type { Action, ActorOf, GameTypes } from './game.js';
import type { Input } from './inputs.js';

/**
 * A battle as plain JSON data, from {@link Battle.save}. [Save format](../../docs/save-format.md)
 * describes its other fields.
 * @category History
 */
export interface SavedBattle {
  /** The library's format number. */
  format: number;
  /** The rules' `version`. */
  version: number;
  /** The game's state, as `codec.save` gave it if there is a codec. */
  state: unknown;
  /** The round in progress, or the last one played. */
  round: number;
  /** The rest of the battle. */
  [field: string]: unknown;
}

/**
 * A starting position and every input since, as plain JSON data, from {@link Battle.recording}.
 * [Save format](../../docs/save-format.md) describes its other fields.
 * @category History
 */
export interface Recording {
  /** The library's format number. */
  format: number;
  /** Where it starts. */
  start: SavedBattle;
  /** The inputs, and the checksums that a replay is held to. */
  [field: string]: unknown;
}

/**
 * A place in a recorded battle, just before a round, a turn, an action or an input. It may hold
 * secrets, so do not send it to a player.
 * @category History
 */
export interface Mark<G extends GameTypes = GameTypes> {
  /** What `seek` and `rewind` take, and `position` gives. */
  at: number;
  /** The round that it is in or that it starts. Between rounds, the last one played. */
  round: number;
  /** What comes next. */
  kind: 'round' | 'turn' | 'action' | 'input';
  /** The `type` of the input, such as `'commit'`. Only an `'input'` mark has it. */
  input?: Input['type'] | 'choose' | 'uncommit';
  /** Whose turn, action or input it is. A `tick` and a `join` have none. */
  actor?: ActorOf<G>;
  /** The action that starts, or that the input declares or performs. */
  action?: Action<G>;
}

/**
 * What a loaded battle keeps from here on.
 * @inline
 */
export interface HistoryOptions {
  /**
   * `true` starts a new recording. To continue the one that was taken with the save, pass that
   * instead, as data or as JSON text.
   */
  record?: boolean | Recording | string;
  /** Allows `undo` of the inputs to come, and of those in a recording that is continued. */
  undo?: boolean;
}
