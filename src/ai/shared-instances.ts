import { isPlain } from '../data/checks.js';
import { pathTo } from '../data/json.js';
import { findCommon, isReference, valueAt } from '../data/paths.js';
import type { Machine } from '../round/machine.js';

/**
 * The path of a class instance that a fork would share with the battle, such as
 * `actors.hero.deck.hand[0]` or `actors.hero.actions.strike.target`, or `undefined` if there is none.
 */
export const findSharedInstance = (m: Machine): string | undefined => findInstance(m, holdings(m));

/** The same search in the given values, each under its path. */
export function findInstance(m: Machine, roots: [string, unknown][]): string | undefined {
  const seen = new Set<unknown>();
  let inState: Set<unknown> | undefined;
  const queue = [...roots];
  for (const [path, value] of queue) {
    if (!isReference(value) || seen.has(value)) continue;
    seen.add(value);
    if (!Array.isArray(value) && !isPlain(value)) {
      if (!(inState ??= rebuiltByCodec(m, roots)).has(value)) return path;
      continue;
    }
    for (const [key, item] of Array.isArray(value) ? value.entries() : Object.entries(value))
      if (isReference(item)) queue.push([pathTo(path, key), item]);
  }
}

/** A codec builds the state's objects anew, and a fork finds them again by their paths. */
function rebuiltByCodec({ rules, state }: Machine, roots: object): Set<unknown> {
  if (!rules.codec || !isReference(state)) return new Set();
  const rebuilt = new Set<unknown>();
  const queue = findCommon(roots, state).map(([path]) => valueAt(roots, path));
  for (const value of queue) {
    if (!isReference(value) || rebuilt.has(value)) continue;
    rebuilt.add(value);
    if (Array.isArray(value) || isPlain(value))
      for (const item of Object.values(value)) queue.push(item);
  }
  return rebuilt;
}

/** All of the game's own data that the battle holds outside the state. */
function holdings({ roster, queue, actions, waits, beats, effects }: Machine): [string, unknown][] {
  const held: [string, unknown][] = [];
  for (const { id, deck } of roster.list.toArray())
    if (deck) held.push([`${pathTo('actors', id)}.deck`, deck]);
  const frames = [
    actions.frame,
    ...waits.stack.map(({ frame }) => frame),
    ...(beats?.frames ?? []),
  ];
  for (const pending of [...frames.flatMap((frame) => frame?.task ?? []), ...queue.all()]) {
    const { actor, cause } = pending;
    const own = pending.kind === 'action' ? [pending.action] : pending.options;
    for (const action of own) held.push([actionPath(actor.id, action.feat), action]);
    if (cause) held.push([actionPath(cause.actor, cause.action.feat), cause.action]);
  }
  for (const { effect } of effects.byId.values())
    held.push([`${pathTo('effects', effect.kind)}.data`, effect.data]);
  return held;
}

const actionPath = (actor: string | number, feat: string) =>
  pathTo(`${pathTo('actors', actor)}.actions`, feat);
