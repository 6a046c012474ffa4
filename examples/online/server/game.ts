import { resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { Battle, type GameTypes, type Input, type Rules } from 'roundkeeper';
import { openTable, reopenTable } from 'roundkeeper/table';
import type { StoredPart, Table, TableOptions, TableStore } from 'roundkeeper/table';
import { z } from 'zod';
import type { Side } from '../protocol.js';
import type { Kept } from './store.js';

/** All that the server knows of a game for two. */
export interface HostedGame<G extends GameTypes = GameTypes> {
  /** Kept with each match, so that no other game opens it. */
  name: string;
  /** The side of the battle that each player has. Whoever makes a link is red. */
  sides: Record<Side, string>;
  rules: Rules<G>;
  /** Throws a `RangeError` at a map that it does not have. */
  start(seed: string, map?: string): Battle<G>;
  table?: Omit<TableOptions<G>, 'store'>;
  /** The side that watchers see. Only a game that has one can be played by a link. */
  audience?: string;
  /** The input by which a side that has left for good loses. Without it, the side only times out. */
  forfeit?(side: string): Input<G>;
}

export type Games = ReadonlyMap<string, HostedGame>;

/** Checks a game against its own types, which the server then has no use for. */
export const hosted = <G extends GameTypes>(game: HostedGame<G>) => game as unknown as HostedGame;

/** How a match is stored until a table has saved it. Servers without tables stored every match so. */
export const startOf = ({ name }: HostedGame, battle: Battle) =>
  JSON.stringify({ game: name, battle: battle.save() });

function read(games: Games, start: string) {
  // The oldest saves name no game.
  const { game: name = 'mages', battle } = JSON.parse(start) as { game?: string; battle: unknown };
  const game = games.get(name);
  if (!game) throw new Error(`This match is of "${name}", which the server does not host.`);
  return { game, battle };
}

export const gameOf = (games: Games, start: string) => read(games, start).game;

export function tableOf(games: Games, { start, head, frames }: Kept, store: TableStore): Table {
  const { game, battle } = read(games, start);
  if (!game.rules)
    return tableByLoad(game as never, head ? read(games, head).battle : battle, store);
  const options = { ...game.table, store };
  return head
    ? reopenTable(game.rules, { head, frames }, options)
    : openTable(Battle.load(game.rules, battle), options);
}

/** A game may have `load` in the place of `rules`. Only its save is kept, so a new room has no log. */
function tableByLoad(
  game: HostedGame & { load(saved: unknown): Battle },
  saved: unknown,
  store: TableStore,
): Table {
  const battle = game.load(saved);
  const save = (head: StoredPart) =>
    store.save({ ...head, game: game.name, battle: battle.save() }, []);
  return openTable(battle, { ...game.table, store: { save } });
}

const shape = z
  .object({
    name: z.string(),
    sides: z.object({ red: z.string(), blue: z.string() }).refine(({ red, blue }) => red !== blue),
    start: z.function(),
  })
  .and(z.object({ rules: z.object({}) }).or(z.object({ load: z.function() })));

/** The game that a module exports as `game`. Its `path` is relative to the example's folder. */
export async function importGame(path: string): Promise<HostedGame> {
  const file = resolve(fileURLToPath(new URL('..', import.meta.url)), path);
  const { game } = (await import(pathToFileURL(file).href).catch((error: unknown) => {
    throw new Error(`GAME must be the path of a module that loads. ${String(error)}`);
  })) as { game: HostedGame };
  if (shape.safeParse(game).success) return game;
  throw new Error('GAME must export `game`, with a name, two different sides, rules and start.');
}
