import type { GameTypes } from './game.js';

// What a game's type switches on. A game may have had a key of the same name for a use of its own,
// so only a key of the right kind counts, and nothing is added to its unions without one.

/** The object type that a game gives under key `K`, or `never`. */
export type TableOf<G, K extends string> =
  G extends Record<K, infer T>
    ? [T] extends [readonly unknown[] | ((...args: never[]) => unknown)]
      ? never
      : [T] extends [object]
        ? T
        : never
    : never;

/** `Then` if the game has a table under `K`, or else `Otherwise`. */
export type WithTable<G, K extends string, Then, Otherwise = never> = [TableOf<G, K>] extends [
  never,
]
  ? Otherwise
  : Then;

/** The names that a game may use under `K`. Rules without types of their own take any. */
export type NameIn<G extends GameTypes, K extends string> = WithTable<
  G,
  K,
  keyof TableOf<G, K> & string,
  string extends G['action']['feat'] ? string : never
>;

/** The type that goes with a name. */
export type EntryIn<G, K extends string, Name> = WithTable<
  G,
  K,
  TableOf<G, K>[Name & keyof TableOf<G, K>],
  unknown
>;

/** `Then` if the game names this event under `event`. */
export type WithEvent<G, Name, Then> = G extends { event: infer Names }
  ? string extends Names
    ? never
    : Name extends Names
      ? Then
      : never
  : never;
