import { isList, need } from '../data/checks.js';
import type { Score } from '../model/context.js';

/** Negative when `a` goes first. Of two arrays that start alike, the longer goes first. */
export function compareScores(a: Score, b: Score): number {
  if (typeof a === 'number' && typeof b === 'number') return b - a;
  const x = typeof a === 'number' ? [a] : a;
  const y = typeof b === 'number' ? [b] : b;
  for (let at = 0; at < x.length && at < y.length; at++) {
    if (x[at] !== y[at]) return y[at]! - x[at]!;
  }
  return y.length - x.length;
}

export const isScore = (score: unknown): boolean =>
  isList(score) ? score.every(Number.isFinite) : Number.isFinite(score);

/** A private copy of a score that a rule gave. */
export function checkScore(score: Score): Score {
  need(isScore(score), 'A score', 'a finite number or an array of them', score);
  return typeof score === 'number' ? score : [...score];
}
