import type { Battle } from '../battle.js';
import type { GameTypes, Id } from '../model/game.js';
import type { ApplyResult, Input, PlayerInput } from '../model/inputs.js';
import type { Channel, Seat, SeatOptions } from '../seat/types.js';

/**
 * A head or a frame: plain JSON data for a store to keep. [Save format](../../docs/save-format.md)
 * describes the other fields.
 * @category Tables
 */
export interface StoredPart {
  /** The library's format number for a table's data. */
  format: number;
  /** The rest of it. */
  [field: string]: unknown;
}

/**
 * Where a table keeps its match.
 * @category Tables
 */
export interface TableStore {
  /**
   * Appends the frames, and then replaces the head. Repeated and surplus frames do no harm, so it needs
   * no transaction. The table waits for the promise that it returns, and tries again if it fails.
   */
  save(head: StoredPart, frames: StoredPart[]): unknown;
}

/**
 * How a table runs.
 * @typeParam Note - What `note` gives.
 * @category Tables
 */
export interface TableOptions<G extends GameTypes = GameTypes, Note = unknown> {
  /**
   * For each side that the computer plays: gives its next input. One that throws, is refused or gives
   * nothing commits or passes, or else sends the first legal input. `signal` aborts if the question
   * changes meanwhile.
   */
  bots?:
    | Readonly<
        Record<
          Id,
          (
            battle: Battle<G>,
            side: Id,
            options: { signal: AbortSignal },
          ) => PlayerInput<G> | undefined | PromiseLike<PlayerInput<G> | undefined>
        >
      >
    | undefined;
  /**
   * Gives plain data for `seat.look`, such as a shot's odds. It runs only for an input that the battle
   * would take, and must tell only what `side` may know.
   */
  note?: ((battle: Battle<G>, side: Id, input: PlayerInput<G>) => Note) | undefined;
  /** Whether menus list what is refused. Default: not under `fog` or a `view` rule, where a reason may name a secret. */
  refused?: boolean | undefined;
  /**
   * Whose history is kept. Another side's starts when it is first connected. Default: the sides without
   * bots, and the spectators.
   */
  sides?: readonly Id[] | undefined;
  /** Keeps the match for {@link reopenTable}. No seat hears of anything until it is stored. */
  store?: TableStore | undefined;
}

/**
 * Runs a battle for its seats. It plays ahead to the next request at once, so the battle is at rest
 * for any query or save.
 * @category Tables
 */
export interface Table<G extends GameTypes = GameTypes, Note = unknown> {
  /** The table is its one driver, and notices inputs, undo and rewind that go straight to it. */
  readonly battle: Battle<G>;
  /** A seat in this same page. */
  seat(
    side: Id,
    options?: SeatOptions<G> & {
      /** As for {@link connect}. */
      actors?: readonly Id[] | undefined;
    },
  ): Seat<G, Note>;
  /** Seats whoever is at the other end of a channel. Call the function that it gives once they have gone. */
  connect(
    side: Id,
    channel: Channel,
    options?: {
      /** The only actors that it may play. With `[]` it only watches. Default: all of its side's. */
      actors?: readonly Id[] | undefined;
    },
  ): () => void;
  /** Sends an input as the host, such as a tick. It resolves once that is stored, unless it only ran a countdown. */
  apply(input: Input<G>): Promise<ApplyResult>;
  /**
   * Plays the next round if the table rests between rounds: under `'free'` planning, where the bots
   * declare first, or after 100 rounds without a request. It resolves once that is stored. A rewind
   * while the bots think calls the round off.
   */
  playRound(): Promise<void>;
  /** As `battle.rewind`, and then plays on. It resolves once that is stored. */
  rewind(at: number): Promise<void>;
  /** Stores what is left and frees the battle. Channels stay open, and their seats are `'connecting'`. */
  close(): Promise<void>;
  /** Tells when a side's first seat has come, or its last has gone. Gives a function that stops that. */
  on(
    type: 'presence',
    listener: (presence: {
      /** The side. */
      side: Id;
      /** Whether any seat of it is connected. */
      connected: boolean;
    }) => unknown,
  ): () => void;
  /** Tells of an error of a rule, a bot or the store, after which play goes on. */
  on(type: 'error', listener: (error: unknown) => unknown): () => void;
}
