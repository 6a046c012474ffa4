import { need } from '../../data/checks.js';
import { copyIfPlain, copyState, deepCopy, type CopyMap } from '../../data/deep-copy.js';
import type { Frozen } from '../../data/frozen.js';
import { findCommon, isReference } from '../../data/paths.js';
import type { SavedActor, SavedParts, SavedTurn, Snapshot } from '../../format/current.js';
import type { AnyEvent } from '../../model/any-game.js';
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
  const { frozen } = m.rules;
  const anchors = needsAnchors
    ? findCommon(parts, m.state, { frozen, closed: frozen && copiesInEvents(parts) })
    : [];
  return { state: stateData(m), parts, anchors: anchors.length ? anchors : undefined };
}

/** The lists of options in events. A save takes them for copies, though they share what is frozen. */
export function copiesInEvents({ events }: SavedParts): Set<object> {
  const lists = new Set<object>();
  for (const event of events as AnyEvent[]) {
    if (event.type === 'chosen') lists.add(event.picked);
    else if (event.type === 'request' && event.kind === 'choose') lists.add(event.options);
  }
  return lists;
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
export function copySnapshot({ state, parts, anchors }: Snapshot, { frozen }: Rulebook): Snapshot {
  const copies: CopyMap = new Map();
  const stateCopy = copyState(state, 'state', copies, frozen);
  copyEffectData(parts, copies, frozen);
  const options = { shallowCopy: copyIfPlain, copies, frozen };
  const copy = <T>(value: T): T => deepCopy(value, options);
  // The writer's own records are new, and most hold nothing that could change.
  const copyTurn = (turn: SavedTurn) => (turn.done?.length ? copy(turn) : turn);
  const copyActor = (actor: SavedActor) =>
    actor.deck || actor.clock || actor.actions.length ? copy(actor) : actor;
  const fields: Record<string, unknown> = { ...parts };
  for (const key in fields) {
    if (key === 'actors') fields[key] = parts[key].map(copyActor);
    else if (key === 'turns' || key === 'open') fields[key] = parts[key].map(copyTurn);
    else if (key !== 'fog' && isReference(fields[key])) fields[key] = copy(fields[key]);
  }
  return { state: stateCopy, parts: fields as unknown as SavedParts, anchors };
}

/** Hooks change an effect's data, so it cannot be shared any more than the state can. */
export function copyEffectData(
  { effects }: SavedParts,
  copies: CopyMap,
  frozen: Frozen | undefined,
): void {
  for (const { kind, data } of effects) copyState(data, `effects.${kind}.data`, copies, frozen);
}

/** The state that some data stands for. */
export function loadState({ codec, frozen }: Rulebook, data: unknown): unknown {
  if (!codec) return data;
  const state = returned('codec.load', codec.load(data));
  frozen?.freezeIn(state);
  return state;
}

function returned(rule: string, value: unknown): unknown {
  need(value !== undefined, `What ${rule} returns`, 'the state', value);
  return value;
}
