import { need } from '../../data/checks.js';
import { copyLoosely, copyState, type Copies } from '../../data/deep-copy.js';
import { findCommon, isReference, valueAt } from '../../data/paths.js';
import type { Anchor, Position } from '../../format/current.js';
import type { Rulebook } from '../../rules/rulebook.js';
import type { Machine } from '../machine.js';
import { readPosition } from './read.js';
import { Writer } from './write.js';

/** A whole battle as data. An object that is one in the battle is one here too. */
export interface Snapshot {
  /** The game's state, after `codec.save`. */
  state: unknown;
  position: Position;
  /** Where actions refer to objects of the state, if a codec will build those anew. */
  anchors: Anchor[] | undefined;
}

/** The game's state as data. It may be the state itself. */
export const stateData = ({ rules: { codec }, state }: Machine): unknown =>
  codec ? returned('codec.save', codec.save(state)) : state;

/** It shares the game's data with the battle, so use it before anything is played. */
export function snapshot(m: Machine): Snapshot {
  const writer = new Writer(m);
  const position = writer.position();
  const needsAnchors = m.rules.codec && writer.wroteObjectField && isReference(m.state);
  const anchors = needsAnchors ? findCommon(position, m.state) : [];
  return { state: stateData(m), position, anchors: anchors.length ? anchors : undefined };
}

/** Builds a battle that shares nothing with the snapshot. `load` stands in for `codec.load`. */
export function restore(
  rules: Rulebook,
  { state: data, position, anchors }: Snapshot,
  load = loadState,
): Machine {
  const copies: Copies = new Map();
  const state = load(rules, copyState(data, 'state', copies));
  for (const [inPosition, inState] of anchors ?? []) {
    const [was, is] = [valueAt(position, inPosition), valueAt(state, inState)];
    if (isReference(was) && isReference(is)) copies.set(was, is);
  }
  // Hooks change an effect's data, so it cannot be shared any more than the state can.
  for (const { kind, data } of position.effects) copyState(data, `effects.${kind}.data`, copies);
  return readPosition(rules, position, state, (value) => copyLoosely(value, copies));
}

export const loadState = ({ codec }: Rulebook, data: unknown): unknown =>
  codec ? returned('codec.load', codec.load(data)) : data;

function returned(rule: string, value: unknown): unknown {
  need(value !== undefined, `What ${rule} returns`, 'the state', value);
  return value;
}
