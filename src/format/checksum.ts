import { copyData } from '../data/json.js';
import { sortedText } from '../data/sorted-text.js';
import { seedGenerator } from '../random/rng.js';
import type { SavedParts } from './current.js';

/** Recordings hold these, so a given battle must keep its checksum in every release. */
export function checksumOf(state: unknown, parts: SavedParts, waits?: unknown): string {
  // How far presenting has got, what each side has seen, and how ticks were batched, make no difference to play.
  // The corrections and who may uncommit stay out, so that a battle of format 1 keeps its checksums.
  const { events, heard, moment, stalled, guard, corrections, ready, fog, ...rest } = parts;
  const text = sortedText([state ?? null, copyData({ ...rest, waits }, 'save')]);
  const words = seedGenerator(text).getState().slice(0, 2);
  return words.map((word) => (word >>> 0).toString(16).padStart(8, '0')).join('');
}
