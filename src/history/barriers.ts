import { isList, isObject } from '../model/checks.js';
import { SAVE_LIMITS } from '../model/data.js';
import type { Id } from '../model/game.js';
import type { Actor, BattleRecord } from '../model/record.js';
import { stateData } from './save.js';

/** What has happened since `before` that `side` must not be able to take back, if anything. */
export function barrier(b: BattleRecord, before: BattleRecord, side: Id): string | undefined {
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
export const waitsForOthers = (b: BattleRecord, before: BattleRecord, side: Id): boolean =>
  [...b.requests].some(({ actor, request }) => actor.side !== side && request > before.lastRequest);

/** Those of the game's own decks. They are plain data, so a draw shows only afterwards. */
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
