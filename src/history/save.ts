import { copyData, copyState } from '../model/data.js';
import type { BattleRecord } from '../model/record.js';
import type { SavedBattle } from '../model/rules.js';
import { seedGenerator } from '../random/rng.js';
import { restore } from '../round/restore.js';
import { snapshot } from '../round/snapshot.js';

export const FORMAT = 1;

/** The game's state as data. It may be the state itself. */
export const stateData = ({ rules: { codec }, state }: BattleRecord): unknown =>
  codec ? codec.save(state) : state;

/** A checked copy of that data. A game may have no state at all. */
export function savedState(b: BattleRecord): unknown {
  const data = stateData(b);
  return data === undefined ? data : copyData(data, 'state', true);
}

export function save(b: BattleRecord): SavedBattle {
  const { version, planning } = b.rules;
  const head = { format: FORMAT, version, planning, orderedBy: b.order.name, state: savedState(b) };
  // The state passes through twice, so that the limits hold for the whole, as they will on loading.
  return copyData({ ...head, ...snapshot(b) }, 'save');
}

export function fork(b: BattleRecord, seed?: number | string): BattleRecord {
  const { codec } = b.rules;
  const data = copyState(stateData(b));
  const copy = restore(b.rules, snapshot(b), codec ? codec.load(data) : data);
  if (seed !== undefined) copy.rng = seedGenerator(seed);
  return copy;
}
