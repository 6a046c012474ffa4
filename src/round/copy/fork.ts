import { isSameData } from '../../data/checks.js';
import { fault } from '../../data/shape.js';
import type { SavedWait, Snapshot } from '../../format/current.js';
import { show } from '../../random/show.js';
import type { Rulebook } from '../../rules/rulebook.js';
import type { AllParts } from '../all-parts.js';
import type { Machine } from '../machine.js';
import { restore } from './read.js';
import { checkpointOf, rerun, wayFrom } from './rerun.js';
import { copySnapshot, snapshot, stateData } from './snapshot.js';
import { Writer } from './write.js';

/** What a copy of a battle is made from: a snapshot, and in a waiting feat the way on from there. */
export interface Origin {
  snapshot: Snapshot;
  way?: SavedWait | undefined;
}

/** Outside a waiting feat it shares the game's data with the battle, so use it before anything is played. */
export function originOf(m: AllParts): Origin {
  const { trail } = m.waits;
  if (!trail) return { snapshot: snapshot(m) };
  return { snapshot: checkpointOf(trail), way: wayFrom(m, trail) };
}

/** Builds a battle under the rules that it was played with, or throws. */
export function reopen(rules: Rulebook, { snapshot, way }: Origin): Machine {
  if (!way) return restore(rules, snapshot);
  return rerun(rules, snapshot, way) ?? wentAnotherWay(snapshot);
}

export function fork(m: AllParts): Machine {
  const origin = originOf(m);
  const copy = reopen(m.rules, origin);
  if (origin.way && !isSameData(essence(m), essence(copy))) wentAnotherWay(origin.snapshot);
  return copy;
}

/** Keeps the battle as it is now. What it returns gives a new copy each time. */
export function bookmark(m: AllParts): () => Machine {
  const { rules } = m;
  const now = originOf(m);
  // A waiting feat is not played until it is needed, or each answer would run it once more.
  const kept = now.way ? now : { snapshot: copySnapshot(now.snapshot, rules) };
  return () => reopen(rules, kept);
}

/** Enough to tell whether a feat that was run again did the same. */
const essence = (m: AllParts) => [
  stateData(m),
  m.dice.generator.getState(),
  m.queue.lastId,
  new Writer(m).waits(),
];

function wentAnotherWay({ parts }: Snapshot): never {
  fault(
    'wait',
    `of feat ${show(parts.current!.action.feat)} went another way when it was run again. ` +
      'Rules must keep their data in ctx.state, take their dice from ctx.random, and be all that changes the state.',
  );
}
