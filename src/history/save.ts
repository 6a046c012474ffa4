import { need } from '../model/checks.js';
import { copyData, copyState } from '../model/data.js';
import type { Rulebook } from '../model/define-rules.js';
import type { BattleRecord } from '../model/record.js';
import type { SavedBattle } from '../model/rules.js';
import { seedGenerator } from '../random/rng.js';
import { restore } from '../round/restore.js';
import { snapshot } from '../round/snapshot.js';

export const FORMAT = 1;

/** The game's state as data. It may be the state itself. */
export const stateData = ({ rules: { codec }, state }: BattleRecord): unknown =>
  codec ? returned('codec.save', codec.save(state)) : state;

export const stateFrom = ({ codec }: Rulebook, data: unknown): unknown =>
  codec ? returned('codec.load', codec.load(data)) : data;

function returned(rule: string, value: unknown): unknown {
  need(value !== undefined, `What ${rule} returns`, 'the state', value);
  return value;
}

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
  // Hooks change an effect's data, so it cannot be shared any more than the state can.
  for (const { effect } of b.effects.values())
    copyState(effect.data, `effects.${effect.kind}.data`);
  const copy = restore(b.rules, snapshot(b), stateFrom(b.rules, copyState(stateData(b), 'state')));
  if (seed !== undefined) copy.rng = seedGenerator(seed);
  return copy;
}
