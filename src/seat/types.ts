import type { BattleEvent } from '../model/events.js';
import type { SeenEvent, SeenView, SideInFog } from '../model/fog.js';
import type { GameTypes, Id } from '../model/game.js';
import type { ApplyResult, PlayerInput, Refusal } from '../model/inputs.js';
import type { BattleView } from '../model/views.js';

/**
 * What a seat shows: a `BattleView`, or in a game with fog a `SeenView`. It is frozen.
 * @category Seats
 */
export type SeatView<G extends GameTypes = GameTypes> = [SideInFog<G>] extends [never]
  ? BattleView<G>
  : SeenView<G>;

/**
 * What a seat presents: a `BattleEvent`, or in a game with fog a `SeenEvent`. It is frozen.
 * @category Seats
 */
export type SeatEvent<G extends GameTypes = GameTypes> = [SideInFog<G>] extends [never]
  ? BattleEvent<G>
  : SeenEvent<G>;

/**
 * What a table and a seat talk over, such as a `WebSocket`, a `MessagePort` or a `Worker`. It may
 * lose, repeat and delay messages, and carry others.
 * @category Seats
 */
export type Channel = {
  /** Gets a listener for `'message'`, whose event has the text as `data`. */
  addEventListener(type: 'message', listener: (event: unknown) => void): void;
  /** Takes that listener away again. */
  removeEventListener?(type: 'message', listener: (event: unknown) => void): void;
} & (
  | {
      /** Sends text. */
      send(text: string): unknown;
    }
  | {
      /** Sends text. */
      postMessage(text: string): unknown;
    }
);

/**
 * How a seat shows its events.
 * @category Seats
 */
export interface SeatOptions<G extends GameTypes = GameTypes> {
  /** Animates an event. The seat waits for the promise that it returns. A beat's cues start together. */
  present?:
    | ((
        event: SeatEvent<G>,
        step: {
          /** The view before the step that sent the event. */
          before: SeatView<G>;
          /** The view after that step. */
          after: SeatView<G>;
          /** Aborts when the seat stops waiting: finish or drop the animation then. */
          signal: AbortSignal;
        },
      ) => unknown)
    | undefined;
  /**
   * Gets what `present` or a subscriber throws, after which the seat goes on. Default: a browser
   * reports it as uncaught.
   */
  onError?: ((error: unknown) => void) | undefined;
}

/**
 * An input on a seat's menu.
 * @category Seats
 */
export interface MenuEntry<G extends GameTypes = GameTypes> {
  /** What to pass to `send`. */
  readonly input: PlayerInput<G>;
  /** Why it would be refused. Only a table with `refused` on lists such entries. */
  readonly refusal?: Refusal;
}

/**
 * What one side was shown, as plain JSON data, for {@link watchFilm}.
 * @category Films
 */
export interface Film {
  /** The library's format number for films. */
  format: number;
  /** The `version` of the rules when the film was made. */
  version: number;
  /** Events, each with the change to the view. */
  steps: unknown[];
}

/**
 * One side's window on a battle. Its functions need no `this`, and a member keeps its identity until
 * it changes.
 * @typeParam Note - What the table's `note` gives.
 * @category Seats
 */
export interface Seat<G extends GameTypes = GameTypes, Note = unknown> {
  /** The side's view as far as it has been shown; `undefined` until the seat has connected. */
  readonly view: SeatView<G> | undefined;
  /** Every event shown so far. It follows undo, redo and rewind, and is whole after a reload. */
  readonly log: readonly SeatEvent<G>[];
  /** What the side can send. It is empty while the seat is behind or an input is on its way. */
  readonly menu: readonly MenuEntry<G>[];
  /**
   * - `'connecting'`: no table has answered, or it has gone.
   * - `'showing'`: it has events to present.
   * - `'asked'`: the menu has a legal entry.
   * - `'waiting'`: for another side, or for the answer to an input.
   * - `'over'`: the battle's end has been shown.
   * - `'closed'`: by `close`, or else with an `error`.
   */
  readonly status: 'connecting' | 'showing' | 'asked' | 'waiting' | 'over' | 'closed';
  /** Set if the seat has closed because the table speaks another version of the protocol. */
  readonly error: Error | undefined;
  /** What is on its way to the table. */
  readonly pending:
    | PlayerInput<G>
    | {
        /** Which of the two was called. */
        type: 'undo' | 'redo';
      }
    | undefined;
  /** Whether `undo` would succeed. The battle needs `undo: true`. */
  readonly canUndo: boolean;
  /** Whether `redo` would succeed. */
  readonly canRedo: boolean;
  /** Every other side that has sat at the table. */
  readonly others: readonly {
    /** The side. */
    side: Id;
    /** Whether any seat of it is connected. */
    connected: boolean;
  }[];
  /**
   * Sends an input, and resolves as `apply` answers. It counts once, whatever is lost or repeated. It
   * is `stale` if the question that the seat showed has gone, and `busy` while another is pending.
   */
  send: (input: PlayerInput<G>) => Promise<ApplyResult>;
  /** Asks what would come of an input, and changes nothing. */
  look: (input: PlayerInput<G>) => Promise<{
    /** Why `send` would refuse it. */
    refusal?: Refusal;
    /** What the table's `note` gives for it, if it is not refused. */
    note?: Note;
  }>;
  /** Takes the side's last input back. It resolves as `send` does. */
  undo: () => Promise<ApplyResult>;
  /** Brings back what `undo` took. It resolves as `send` does. */
  redo: () => Promise<ApplyResult>;
  /** Presents with aborted signals, and does not wait, until the seat has caught up and is asked. */
  skip: () => void;
  /** Calls the listener whenever a member has changed. Gives a function that stops that. */
  subscribe: (listener: () => void) => () => void;
  /** All that the seat has been shown, as plain data. */
  film: () => Film;
  /** Leaves the table, and aborts what is being presented. The channel stays open. */
  close: () => void;
}
