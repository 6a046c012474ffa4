import { need } from '../../data/checks.js';
import { copyIfPlain, copyState, deepCopy, type Copies } from '../../data/deep-copy.js';
import { findCommon, isReference } from '../../data/paths.js';
import type { Anchor, Position } from '../../format/current.js';
import type { Rulebook } from '../../rules/rulebook.js';
import type { Machine } from '../machine.js';
import { Writer } from './write.js';

/** A whole battle as data. An object that is one in the battle is one here too. */
export interface Snapshot {
  /** The game's state, after `codec.save`. */
  state: unknown;
  position: Position;
  /** Where actions, effects and cards refer to objects of the state, if a codec will build those anew. */
  anchors: Anchor[] | undefined;
}

/** The game's state as data. It may be the state itself. */
export const stateData = ({ rules: { codec }, state }: Machine): unknown =>
  codec ? returned('codec.save', codec.save(state)) : state;

/** It shares the game's data with the battle, so use it before anything is played. */
export function snapshot(m: Machine): Snapshot {
  const writer = new Writer(m);
  const position = writer.position();
  const needsAnchors =
    m.rules.codec && isReference(m.state) && (writer.wroteObjectField || holdsObjects(position));
  const anchors = needsAnchors ? findCommon(position, m.state) : [];
  return { state: stateData(m), position, anchors: anchors.length ? anchors : undefined };
}

/** Whether an effect or a card has something that could be an object of the state. */
function holdsObjects({ effects, actors }: Position): boolean {
  const holds = (card: object) => Object.values(card).some(isReference);
  return (
    effects.some(({ data }) => isReference(data)) ||
    actors.some(
      ({ deck }) => deck && Object.values<object[]>({ ...deck }).some((pile) => pile.some(holds)),
    )
  );
}

/** A snapshot that later play does not change. */
export function detach({ state, position, anchors }: Snapshot): Snapshot {
  const copies: Copies = new Map();
  const stateCopy = copyState(state, 'state', copies);
  copyEffectData(position, copies);
  return {
    state: stateCopy,
    position: deepCopy(position, { shallowCopy: copyIfPlain, copies }),
    anchors,
  };
}

/** Hooks change an effect's data, so it cannot be shared any more than the state can. */
export function copyEffectData({ effects }: Position, copies: Copies): void {
  for (const { kind, data } of effects) copyState(data, `effects.${kind}.data`, copies);
}

export const loadState = ({ codec }: Rulebook, data: unknown): unknown =>
  codec ? returned('codec.load', codec.load(data)) : data;

function returned(rule: string, value: unknown): unknown {
  need(value !== undefined, `What ${rule} returns`, 'the state', value);
  return value;
}
