import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Battle } from 'roundkeeper';
import { z } from 'zod';
import type { Side } from '../protocol.js';
import { newBattle, rules } from '../rules.js';

/** As much of a `Battle` as the server uses. It passes views and events on unread. */
export interface HostedBattle extends Pick<Battle, 'apply' | 'phase' | 'round' | 'save' | 'tick'> {
  step(): object | undefined;
  view(side: string): object;
  viewEvent(event: object, side: string): object | undefined;
}

/** All that the server knows of a game for two. */
export interface HostedGame {
  /** Kept in each save, so that no other game opens it. */
  name: string;
  /** The side of the battle that each seat plays. */
  sides: Record<Side, string>;
  start(seed: string): HostedBattle;
  load(saved: unknown): HostedBattle;
}

/** The game that is hosted unless another is named. */
export const mages: HostedGame = {
  name: 'mages',
  sides: { red: 'red', blue: 'blue' },
  start: newBattle,
  load: (saved) => Battle.load(rules, saved),
};

const shape = z.object({
  name: z.string(),
  sides: z.object({ red: z.string(), blue: z.string() }).refine(({ red, blue }) => red !== blue),
  start: z.function(),
  load: z.function(),
});

/** The game that the module at `path` exports as `game`. */
export async function importGame(path: string | undefined): Promise<HostedGame> {
  if (!path) return mages;
  const { game } = (await import(pathToFileURL(resolve(path)).href).catch((error: unknown) => {
    throw new Error(`GAME must be the path of a module that loads. ${String(error)}`);
  })) as { game: HostedGame };
  if (shape.safeParse(game).success) return game;
  throw new Error('GAME must export `game`, with a name, two different sides, start and load.');
}
