import type { Deck } from '../piles/deck.js';
import type { Action, ActorOf, CardOf, EffectOf, EffectSpec, GameTypes } from './game.js';
import type { Input } from './inputs.js';
import type { ResourceOf } from './resources.js';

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
 *
 * Ticks in a row have one mark, and the actions of a beat share an `at`. At a mark, a `turnStart` or
 * `afterAction` hook that sends no event may not have run yet. If a `turnStart` hook deals poison
 * damage, the state at the turn's first action mark does not show it. The next driver runs the hook.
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
 * @category History
 */
export interface HistoryOptions {
  /**
   * `true` starts a new recording. To continue the one that was taken with the save, pass that
   * instead, as data or as JSON text. One from older rules is not continued: a new one starts.
   */
  record?: boolean | Recording | string;
  /** Allows `undo` of the inputs to come, and of those in a recording that is continued. */
  undo?: boolean;
}

/**
 * What one version of the rules did to names: for each old one, the new name, or `null` if it was removed.
 * Removal is silent: no event is sent and no hook runs. A removed action gives back its budget, its
 * resources and its cards.
 * @category History
 */
export interface Renames {
  /**
   * Removing a feat removes its actions, its cards, its place in offers, and any `cause` that names
   * it. An action that loses its `cause` still plays.
   */
  feats?: Record<string, string | null>;
  /** Removing a kind of effect ends those in force, and runs no `expire`. */
  effects?: Record<string, string | null>;
  /** Removing a stage removes the actions queued in it, and the effects that count it. If it is running, it ends. */
  stages?: Record<string, string | null>;
  /** Removing a resource drops what actors had left of it. */
  resources?: Record<string, string | null>;
  /** The prompts of `ctx.choose`. Removing one drops the answers to it. */
  prompts?: Record<string, string | null>;
}

/**
 * What an actor takes from one battle to the next, as plain JSON data, from `ctx.carry`. You may edit
 * it, to refill a resource or to leave an effect behind.
 * @category History
 */
export interface Carried<G extends GameTypes = GameTypes> {
  /** Tells it from a value of your own. */
  mark: 'roundkeeper/carried';
  /** The library's format number for it. */
  format: number;
  /** The `version` of the rules that made it. Later rules apply their `renamed` to it. */
  version: number;
  /** The actor's id at the time. */
  id: ActorOf<G>;
  /** Its piles as they lay, with reserved cards back in the hand. */
  deck?: Deck<CardOf<G>> | undefined;
  /** The effects that it bore, oldest first, with what was left of their durations. */
  effects: (EffectOf<G> & Pick<EffectSpec<G>, 'source' | 'until' | 'endsWithSource'>)[];
  /** What was left of each. One that is left out starts anew. */
  resources?: Partial<Record<ResourceOf<G>, number>> | undefined;
}
