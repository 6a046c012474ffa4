import type { AnyEvent, AnyInput } from '../model/any-game.js';
import type { Id } from '../model/game.js';
import type { Core, Wanted } from '../round/port.js';

// Those who take part in a session, beside its core and its listeners.

/** A running async driver. */
export interface Driver {
  /** An input has come. */
  wake(): void;
  fastForward(): void;
  /** Told after an undo, a redo, a seek or a rewind. Only a driver that has this allows the last two. */
  follow?(turning: Turning): void;
}

/** How play has gone back, or forward again. `at` is where the input stood, and `was` where the battle did. */
export type Turning =
  | { kind: 'undo'; side: Id; at: number; secret: boolean; was: number }
  | { kind: 'redo'; side: Id; at: number; secret: boolean }
  | { kind: 'jump' };

/** Watches what is played, as a recording and the undo points do. */
export interface Keeper {
  /** Told before an input. What it returns is called once the input has been accepted. */
  beforeInput(core: Core, input: AnyInput): () => void;
  /** Told after the machine has run from a moment, and has added the events from index `known` on. */
  played(core: Core, from: number, known: number): void;
}

/** Stands around each call to the battle and to its listeners, as `strict` does. */
export interface Supervisor {
  /** Runs a call to the battle. */
  enter<T>(call: BattleCall, run: () => T): T;
  /** Runs the listeners of one type of event. */
  letOut<T>(type: string, run: () => T): T;
  /** One of the methods that let an unknown option pass has been given these. */
  gaveOptions(call: 'battle.join' | 'battle.playback', options: unknown): void;
  /** The battle goes on in another core. */
  follow(core: Core): void;
}

/** A call to the battle, under the name that a message gives it. */
export interface BattleCall {
  name: string;
  /** It runs rules or hands out data, and changes nothing. */
  onlyReads?: boolean;
  /** An action that it brings in from outside. */
  action?: unknown;
}

/** Sends the inputs of a recording. */
export interface Tape {
  /** Whether it has anything left to play. */
  readonly replaying: boolean;
  /** The last event of a replay that is over. */
  readonly last: AnyEvent | undefined;
  /** The next moment at which it has something to do. */
  restsAt(core: Core): number;
  /** Applies the next recorded input if it is due, and returns whether it was. */
  feed(core: Core, wanted: Readonly<Wanted>): boolean;
  /** Told after the machine has run, or found that it must wait. */
  played(core: Core, moved: boolean): void;
}
