import { isList, isObject } from '../model/checks.js';
import { SAVE_LIMITS } from '../model/data.js';
import type { BattleEvent } from '../model/events.js';
import type { Id } from '../model/game.js';
import type { Actor, BattleRecord } from '../model/record.js';
import { fork, stateData } from './save.js';

/** The battle as it was just before a player's input. */
export interface UndoPoint {
  before: BattleRecord;
  side: Id;
  /** The events that no driver had taken yet. */
  unshown: BattleEvent[];
  /** How many ticks had passed, and how long the recording was. */
  ticks: number;
  inputs: number;
  rounds: number;
}

export const UNDO_DEPTH = 1000;

export const copyForUndo = (b: BattleRecord) => ({
  before: fork(b),
  unshown: b.events.slice(b.shown),
});

/** What has happened since the point that a player must not be able to take back, if anything. */
export function barrier(b: BattleRecord, { before, side }: UndoPoint): string | undefined {
  if (b.barredAt > before.moment) return 'dice were rolled, or something irreversible happened';
  if ((b.lastSide === side ? b.otherSideAt : b.lastSideAt) > before.moment)
    return 'another side has acted';
  const drew = (was: Actor) => {
    const deck = b.byId.get(was.id)?.deck;
    return deck && JSON.stringify(deck.draw) !== JSON.stringify(was.deck?.draw);
  };
  if (before.actors.toArray().some(drew) || drawPiles(before) !== drawPiles(b))
    return 'a card was drawn';
}

/** Whether another side has been asked since. Once its countdown runs, undo would reset it. */
export const waitsForOthers = (b: BattleRecord, point?: UndoPoint): boolean =>
  !!point &&
  [...b.requests].some(
    ({ actor, request }) => actor.side !== point.side && request > point.before.lastRequest,
  );

/** The draw piles of the game's own decks. Decks are plain data, so a draw can only be seen afterwards. */
function drawPiles(b: BattleRecord): string {
  const piles: unknown[] = [];
  const search = (value: unknown, depth: number) => {
    if (isObject(value) && isList(value.draw) && isList(value.hand) && isList(value.discard))
      piles.push(value.draw);
    else if (value && typeof value === 'object' && depth)
      for (const field of Object.values(value)) search(field, depth - 1);
  };
  search(stateData(b), SAVE_LIMITS.depth);
  return JSON.stringify(piles);
}

/** The point's record, with those of its events that are still waiting for a driver. */
export function rewind(b: BattleRecord, { before, unshown }: UndoPoint): BattleRecord {
  const older = new Set(unshown);
  before.events = b.events.slice(b.shown).filter((event) => older.has(event));
  before.heard = Math.min(before.events.length, Math.max(0, b.heard - b.shown));
  return before;
}
