// All that the server and its clients agree on.
import type { ActionId, BattleEvent, BattleView, RefusalCode } from 'roundkeeper';

export const SIDES = ['red', 'blue'] as const;
export const STONES = 5;
export const FULL_HEALTH = 10;
export const ORDERS = 2;
export const LAST_ROUND = 12;
export const DEADLINE = 20;

/**
 * A player may send `burst` messages at once, and `perSecond` from then on; a join counts as one.
 * The rest are refused as `tooFast`. After `refusals` of those, less the ones that time has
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

/** Whoever holds it plays one side of one duel, on any server process. */
export interface Ticket {
  duel: string;
  token: string;
}

/** What a player wants to do. */
export type Move =
  | { type: 'declare'; action: Game['action'] }
  | { type: 'retract'; id?: ActionId }
  | { type: 'commit' }
  | { type: 'uncommit' };

/** The `input` message. A side's `seq` only rises, which tells a repeat from a second order. */
export interface Envelope {
  seq: number;
  /** One who has committed has no request to name, so `uncommit` names its round. */
  input: { actor: Side } & (
    | (Exclude<Move, { type: 'uncommit' }> & { request: number })
    | { type: 'uncommit'; round: number }
  );
}

/** The `reply` message. `seq` is missing if the envelope could not be read. */
export type Reply = { seq?: number } & (
  { ok: true } | { ok: false; code: RefusalCode | 'repeated' | 'tooFast'; message: string }
);

/** The `update` message. */
export interface Update {
  view: BattleView<Game>;
  events: BattleEvent<Game>[];
  /**
   * Only in the first update after a join, whose `events` is empty: all that this side has been
   * shown or has missed, oldest first.
   */
  past?: BattleEvent<Game>[];
  /** The last of this side's inputs that was accepted. */
  seq: number;
}

/** Why a join was refused or a connection closed. */
export const CODES = { noSeat: 4100, replaced: 4101, moved: 4102, flooded: 4103 };
