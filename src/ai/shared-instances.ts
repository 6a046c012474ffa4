import { isPlainObject } from '../data/checks.js';
import { pathTo } from '../data/json.js';
import { findCommon, isReference, valueAt } from '../data/paths.js';
import type { Effect } from '../model/game.js';
import { holdings, type Core } from '../round/port.js';

/**
 * The path of a class instance that a fork would share with the battle, such as
 * `actors.hero.deck.hand[0]` or `actors.hero.actions.strike.target`, or `undefined` if there is none.
 */
export const findSharedInstance = (core: Core): string | undefined =>
  findInstance(core, namedHoldings(core));

/** The same search in the given values, each under its path. */
export function findInstance(core: Core, roots: [string, unknown][]): string | undefined {
  const seen = new Set<unknown>();
  let inState: Set<unknown> | undefined;
  const queue = [...roots];
  for (const [path, value] of queue) {
    if (!isReference(value) || seen.has(value) || core.rules.frozen?.has(value)) continue;
    seen.add(value);
    if (!Array.isArray(value) && !isPlainObject(value)) {
      if (!(inState ??= rebuiltByCodec(core, roots)).has(value)) return path;
      continue;
    }
    for (const [key, item] of Array.isArray(value) ? value.entries() : Object.entries(value))
      if (isReference(item)) queue.push([pathTo(path, key), item]);
  }
}

/** A codec builds the state's objects anew, and a fork finds them again by their paths. */
function rebuiltByCodec({ rules, state }: Core, roots: object): Set<unknown> {
  if (!rules.codec || !isReference(state)) return new Set();
  const rebuilt = new Set<unknown>();
  const queue = findCommon(roots, state, rules).map(([path]) => valueAt(roots, path));
  for (const value of queue) {
    if (!isReference(value) || rebuilt.has(value) || rules.frozen?.has(value)) continue;
    rebuilt.add(value);
    if (Array.isArray(value) || isPlainObject(value))
      for (const item of Object.values(value)) queue.push(item);
  }
  return rebuilt;
}

/** All of the game's own data that the battle holds outside the state. */
function namedHoldings(core: Core): [string, unknown][] {
  return holdings(core).flatMap(({ group, key, actor, value }): [string, unknown][] => {
    if (group === 'decks') return [[`${pathTo('actors', key!)}.deck`, value]];
    if (group === 'effects') return [[`${pathTo('effects', key!)}.data`, (value as Effect).data]];
    return actor === undefined ? [] : [[pathTo(`${pathTo('actors', actor)}.actions`, key!), value]];
  });
}
