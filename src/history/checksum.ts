import { isList, isObject } from '../model/checks.js';
import { copyData } from '../model/data.js';
import type { BattleRecord } from '../model/record.js';
import { seedGenerator } from '../random/rng.js';
import { snapshot } from '../round/snapshot.js';
import { savedState } from './save.js';

/** Recordings hold these, so a given battle must keep its checksum in every release. */
export function checksum(b: BattleRecord): string {
  // How far presenting has got, and how ticks were batched, make no difference to play.
  const { events, heard, moment, stalled, ...rest } = snapshot(b);
  const text = canonical([savedState(b) ?? null, copyData(rest, 'save')]);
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
