import { need } from '../data/checks.js';
import { copyState } from '../data/deep-copy.js';
import { copyData } from '../data/json.js';
import { checksumOf } from '../format/checksum.js';
import { FORMAT, type SavedHead } from '../format/current.js';
import type { SavedBattle } from '../model/saves.js';
import { seedGenerator } from '../random/rng.js';
import { readPosition } from '../round/copy/read.js';
import { writePosition } from '../round/copy/write.js';
import type { Machine } from '../round/machine.js';
import type { Rulebook } from '../rules/rulebook.js';

/** The game's state as data. It may be the state itself. */
export const stateData = ({ rules: { codec }, state }: Machine): unknown =>
  codec ? returned('codec.save', codec.save(state)) : state;

export const stateFrom = ({ codec }: Rulebook, data: unknown): unknown =>
  codec ? returned('codec.load', codec.load(data)) : data;

function returned(rule: string, value: unknown): unknown {
  need(value !== undefined, `What ${rule} returns`, 'the state', value);
  return value;
}

/** A checked copy of that data. A game may have no state at all. */
function savedState(m: Machine): unknown {
  const data = stateData(m);
  return data === undefined ? data : copyData(data, 'state', true);
}

export function save(m: Machine): SavedBattle {
  const { version, planning, order } = m.rules;
  const head: SavedHead = {
    format: FORMAT,
    version,
    planning: planning.name,
    orderedBy: order.name,
    state: savedState(m),
  };
  // The state passes through twice, so that the limits hold for the whole, as they will on loading.
  return copyData({ ...head, ...writePosition(m) }, 'save');
}

export const checksum = (m: Machine): string => checksumOf(savedState(m), writePosition(m));

export function fork(m: Machine, seed?: number | string): Machine {
  // Hooks change an effect's data, so it cannot be shared any more than the state can.
  for (const { effect } of m.effects.byId.values())
    copyState(effect.data, `effects.${effect.kind}.data`);
  const position = writePosition(m);
  const state = stateFrom(m.rules, copyState(stateData(m), 'state'));
  if (seed !== undefined) position.random = seedGenerator(seed).getState();
  return readPosition(m.rules, position, state);
}
