import { need } from '../../data/checks.js';
import { copyIfPlain, copyState, deepCopy, type CopyMap } from '../../data/deep-copy.js';
import { findCommon, isReference } from '../../data/paths.js';
import type { SavedParts, Snapshot } from '../../format/current.js';
import type { Rulebook } from '../../rules/rulebook.js';
import type { AllParts } from '../all-parts.js';
import { Writer } from './write.js';

/** The game's state as data. It may be the state itself. */
export const stateData = ({ rules: { codec }, state }: AllParts): unknown =>
  codec ? returned('codec.save', codec.save(state)) : state;

/** It shares the game's data with the battle, so use it before anything is played. */
export function snapshot(m: AllParts): Snapshot {
  const writer = new Writer(m);
  const parts = writer.parts();
  const needsAnchors =
    m.rules.codec && isReference(m.state) && (writer.wroteObjectField || holdsObjects(parts));
  const anchors = needsAnchors ? findCommon(parts, m.state) : [];
  return { state: stateData(m), parts, anchors: anchors.length ? anchors : undefined };
}

/** Whether an effect or a card has something that could be an object of the state. */
function holdsObjects({ effects, actors }: SavedParts): boolean {
  const holds = (card: object) => Object.values(card).some(isReference);
  return (
    effects.some(({ data }) => isReference(data)) ||
    actors.some(
      ({ deck }) => deck && Object.values<object[]>({ ...deck }).some((pile) => pile.some(holds)),
    )
  );
}

/** A snapshot that later play does not change. */
export function copySnapshot({ state, parts, anchors }: Snapshot): Snapshot {
  const copies: CopyMap = new Map();
  const stateCopy = copyState(state, 'state', copies);
  copyEffectData(parts, copies);
  return {
    state: stateCopy,
    parts: deepCopy(parts, { shallowCopy: copyIfPlain, copies }),
    anchors,
  };
}

/** Hooks change an effect's data, so it cannot be shared any more than the state can. */
export function copyEffectData({ effects }: SavedParts, copies: CopyMap): void {
  for (const { kind, data } of effects) copyState(data, `effects.${kind}.data`, copies);
}

export const loadState = ({ codec }: Rulebook, data: unknown): unknown =>
  codec ? returned('codec.load', codec.load(data)) : data;

function returned(rule: string, value: unknown): unknown {
  need(value !== undefined, `What ${rule} returns`, 'the state', value);
  return value;
}
