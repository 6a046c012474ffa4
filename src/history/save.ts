import { copyData } from '../data/json.js';
import { findShared } from '../data/paths.js';
import { checksumOf } from '../format/checksum.js';
import { FORMAT, type SavedHead } from '../format/current.js';
import type { SavedBattle } from '../model/saves.js';
import { seedGenerator } from '../random/rng.js';
import { restore, snapshot, stateData } from '../round/copy/snapshot.js';
import { Writer } from '../round/copy/write.js';
import type { Machine } from '../round/machine.js';

/** A copy that JSON would not change. A game may have no state at all. */
const checkedState = (data: unknown) => (data === undefined ? data : copyData(data, 'state', true));

export function save(m: Machine): SavedBattle {
  const { version, planning, order } = m.rules;
  const { state, position, anchors } = snapshot(m);
  const shared = findShared({ state, ...position });
  const head: SavedHead = {
    format: FORMAT,
    version,
    planning: planning.name,
    orderedBy: order.name,
    state: checkedState(state),
    shared: shared.length ? shared : undefined,
    anchors,
  };
  // The state passes through twice, so that the limits hold for the whole, as they will on loading.
  return copyData({ ...head, ...position }, 'save');
}

export const checksum = (m: Machine): string =>
  checksumOf(checkedState(stateData(m)), new Writer(m).position());

export function fork(m: Machine, seed?: number | string): Machine {
  const copy = restore(m.rules, snapshot(m));
  if (seed !== undefined) copy.dice.generator = seedGenerator(seed);
  return copy;
}
