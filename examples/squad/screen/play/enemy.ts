// Asks the bot, which thinks in a worker so that the page keeps drawing.
import type { PlayerInput, SavedBattle } from 'roundkeeper';
import type { AutoplayOptions } from 'roundkeeper/ai';
import type { Game } from '../../types.js';
import type { Setup } from './match.js';

export interface Question extends Setup {
  saved: SavedBattle;
}

const worker = new Worker(new URL('./enemy-worker.ts', import.meta.url), { type: 'module' });

const failure = new Promise<never>((_, reject) => {
  worker.onerror = ({ message }) =>
    reject(new Error(message || 'The enemy’s worker did not load.'));
});

/** Gives a `decide` for `autoplay`, which drops an answer that has gone stale. */
export const enemyOf =
  (setup: Setup): AutoplayOptions<Game>['decide'] =>
  (battle) => {
    // A channel for each question, so that a late answer cannot be taken for the next one's.
    const { port1, port2 } = new MessageChannel();
    worker.postMessage({ ...setup, saved: battle.save() } satisfies Question, [port2]);
    const answer = new Promise<PlayerInput<Game>>((resolve) => {
      port1.onmessage = ({ data }: MessageEvent<PlayerInput<Game>>) => resolve(data);
    });
    return Promise.race([answer, failure]).finally(() => port1.close());
  };
