import { isList, isObject } from '../data/checks.js';
import { copyData } from '../data/json.js';
import { seedGenerator } from '../random/rng.js';
import type { Position } from './current.js';

/** Recordings hold these, so a given battle must keep its checksum in every release. */
export function checksumOf(state: unknown, position: Position, waits?: unknown): string {
  // How far presenting has got, what each side has seen, and how ticks were batched, make no difference to play.
  // The corrections and who may uncommit stay out, so that a battle of format 1 keeps its checksums.
  const { events, heard, moment, stalled, guard, corrections, ready, fog, ...rest } = position;
  const text = canonical([state ?? null, copyData({ ...rest, waits }, 'save')]);
  const words = seedGenerator(text).getState().slice(0, 2);
  return words.map((word) => (word >>> 0).toString(16).padStart(8, '0')).join('');
}

/** JSON with its keys sorted. */
function canonical(value: unknown): string {
  if (isList(value)) return `[${value.map(canonical).join()}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const fields = Object.keys(value)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`);
  return `{${fields.join()}}`;
}
