import type { Id } from './game.js';
import type { BattleRecord } from './record.js';

// An endless round must add work for ever, while an honest one, however large, keeps using up
// work that it had from the outset. So only steps that add work count towards the limit.

/**
 * The credit of an action that no loop can have made: one from outside, from a round hook or from
 * an earlier time. It and what it queues are finite in number, so starting any of them is progress.
 */
export const FULL_CREDIT = 2;

/** Notes that the rules added work: an action, a prompt or a turn. */
export function grow(b: BattleRecord, feat?: string, hook = b.hook): void {
  b.grew = true;
  // By half the limit, whatever merely led up to the loop is past.
  if (2 * (b.stalled + 1) > b.rules.steps) suspect(b, feat, hook);
}

export function suspect(b: BattleRecord, feat?: string, hook?: string): void {
  const { feats, hooks } = (b.suspects ??= { feats: new Set(), hooks: new Set() });
  if (b.current) feats.add(b.current.feat.name);
  if (feat !== undefined) feats.add(feat);
  if (hook) hooks.add(hook);
}

/** Notes that the round got nearer its end. */
export function progress(b: BattleRecord): void {
  b.stalled = 0;
  b.suspects = undefined;
}

/** Notes that a side did something, which bars other sides from undoing what came before. */
export function noteSide(b: BattleRecord, side: Id): void {
  if (side !== b.lastSide) {
    b.otherSideAt = b.lastSideAt;
    b.lastSide = side;
  }
  b.lastSideAt = b.moment;
}
