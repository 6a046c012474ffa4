import { isSameData } from '../data/checks.js';
import { copyData } from '../data/json.js';
import { findShared } from '../data/paths.js';
import { fault } from '../data/shape.js';
import { checksumOf } from '../format/checksum.js';
import { FORMAT, type SavedHead, type SavedWait } from '../format/current.js';
import type { Id } from '../model/game.js';
import type { SavedBattle } from '../model/saves.js';
import { show } from '../random/show.js';
import { restore } from '../round/copy/read.js';
import { detach, snapshot, stateData, type Snapshot } from '../round/copy/snapshot.js';
import { Writer } from '../round/copy/write.js';
import type { Machine } from '../round/machine.js';
import type { Rulebook } from '../rules/rulebook.js';
import { checkLength, checkpointOf, rerun, reseed, wayFrom } from './rerun.js';

/** A copy that JSON would not change. A game may have no state at all. */
const checkedState = (data: unknown) => (data === undefined ? data : copyData(data, 'state', true));

export function save(m: Machine): SavedBattle {
  const { trail } = m.waits;
  if (!trail) return write(m.rules, snapshot(m));
  const [checkpoint, way] = [checkpointOf(trail), wayFrom(m, trail)];
  checkLength(m.rules, checkpoint, way, 'save.wait');
  return write(m.rules, checkpoint, way);
}

function write(
  rules: Rulebook,
  { state, position, anchors }: Snapshot,
  wait?: SavedWait,
): SavedBattle {
  const shared = findShared({ state, ...position });
  const head: SavedHead = {
    format: FORMAT,
    version: rules.version,
    planning: rules.pass.planning.name,
    orderedBy: rules.pass.order.name,
    state: checkedState(state),
    shared: shared.length ? shared : undefined,
    anchors,
    wait,
  };
  // The state passes through twice, so that the limits hold for the whole, as they will on loading.
  return copyData({ ...head, ...position }, 'save');
}

export function checksum(m: Machine): string {
  const writer = new Writer(m);
  return checksumOf(checkedState(stateData(m)), writer.position(), m.waits.trail && writer.waits());
}

export function fork(m: Machine, seed?: number | string, side?: Id): Machine {
  const copy = m.waits.trail ? bookmark(m)() : restore(m.rules, snapshot(m));
  if (m.waits.trail && !isSameData(essence(m), essence(copy)))
    wentAnotherWay(m.waits.trail.checkpoint as Snapshot);
  if (seed !== undefined) reseed(copy, seed, side);
  return copy;
}

/** Keeps the battle as it is now. What it returns gives a new copy each time. */
export function bookmark(m: Machine): () => Machine {
  const {
    rules,
    waits: { trail },
  } = m;
  if (!trail) {
    const kept = detach(snapshot(m));
    return () => restore(rules, kept);
  }
  // Not played until it is needed, or each answer would run the feat once more.
  const [checkpoint, way] = [checkpointOf(trail), wayFrom(m, trail)];
  return () => reenter(rules, checkpoint, way);
}

/** Gets back into a waiting feat under the rules that it was played with, or throws. */
export const reenter = (rules: Rulebook, checkpoint: Snapshot, way: SavedWait): Machine =>
  rerun(rules, checkpoint, way) ?? wentAnotherWay(checkpoint);

/** Enough to tell whether a feat that was run again did the same. */
const essence = (m: Machine) => [
  stateData(m),
  m.dice.generator.getState(),
  m.queue.lastId,
  new Writer(m).waits(),
];

function wentAnotherWay({ position }: Snapshot): never {
  fault(
    'wait',
    `of feat ${show(position.current!.action.feat)} went another way when it was run again. ` +
      'Rules must keep their data in ctx.state, take their dice from ctx.random, and be all that changes the state.',
  );
}
