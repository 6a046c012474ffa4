// All that the server and its clients agree on.
import type { ActionId } from 'roundkeeper';

export const SIDES = ['red', 'blue'] as const;
export const STONES = 5;
export const FULL_HEALTH = 10;
export const ORDERS = 2;
export const LAST_ROUND = 12;
export const DEADLINE = 20;

/**
 * A player may send `burst` messages at once, and `perSecond` from then on; a join counts as one.
 * The rest get a `tooFast` message. After `refusals` of those, less the ones that time has
 * forgiven, the connection is closed as `flooded`, and joins are refused for `banSeconds`.
 */
export const RATE_LIMIT = {
  burst: 40,
  perSecond: 10,
  refusals: 40,
  forgivenPerSecond: 1,
  banSeconds: 5,
};

export type Side = (typeof SIDES)[number];

export interface Game {
  state: Record<Side, { health: number; stone: number }>;
  action: { feat: 'leap'; target: number } | { feat: 'bolt'; target: number } | { feat: 'ward' };
  actor: Side;
  cue: { damage: number };
  effect: 'ward';
  event: 'uncommitted';
  result: Side | 'draw';
}

export const rivalOf = (side: Side): Side => (side === 'red' ? 'blue' : 'red');

/** Whoever holds it plays one side of one match, on any server process. With no token it watches. */
export interface Ticket {
  match: string;
  token?: string;
}

/** What a player of the duel wants to do. */
export type Move =
  | { type: 'declare'; action: Game['action'] }
  | { type: 'retract'; id?: ActionId }
  | { type: 'commit' }
  | { type: 'uncommit' };

/** The answer to `POST /matches`, and to `POST /matches/ID`. */
export interface Admission {
  match: string;
  /** The side of the battle that the token plays, or else the audience's. */
  side: string;
  isPlayer: boolean;
  /** A player who is away for this long, while the other waits, loses. */
  graceSeconds: number;
}

export const BEAT_MS = 1000;

/** The `beat` message, which a room sends every `BEAT_MS`. All that a table says is in `table` messages. */
export interface Beat {
  /** The store does not answer, so inputs and the clock wait. */
  isStalled: boolean;
  /** Both sides have been taken. Until then the clock stands. */
  hasBegun: boolean;
  /** While one player is away from a game that can be forfeited: the seconds until they lose. */
  graceLeft?: number;
}

/** Why a join was refused or a connection closed. */
export const CODES = {
  noSeat: 4100,
  replaced: 4101,
  moved: 4102,
  flooded: 4103,
  over: 4104,
  full: 4105,
};
