// Asks the bot, which thinks in a worker so that the page keeps drawing.
import type { Battle, PlayerInput, SavedBattle } from 'roundkeeper';
import type { Game } from '../../types.js';
import type { Setup } from './local-game.js';

export interface Question extends Setup {
  saved: SavedBattle;
}

const worker = new Worker(new URL('./enemy-worker.ts', import.meta.url), { type: 'module' });

const failure = new Promise<Error>((resolve) => {
  worker.onerror = ({ message }) =>
    resolve(new Error(message || 'The enemy’s worker did not load.'));
});

/** Gives a bot for a table. If the worker fails it never answers, since one that threw would pass its turn. */
export const enemyOf =
  (setup: Setup, onFailure: (error: unknown) => void) => (battle: Battle<Game>) => {
    // A channel for each question, so that a late answer cannot be taken for the next one's.
    const { port1, port2 } = new MessageChannel();
    worker.postMessage({ ...setup, saved: battle.save() } satisfies Question, [port2]);
    const answer = new Promise<PlayerInput<Game>>((resolve) => {
      port1.onmessage = ({ data }: MessageEvent<PlayerInput<Game> | Error>) =>
        data instanceof Error ? onFailure(data) : resolve(data);
    });
    void failure.then(onFailure);
    return answer.finally(() => port1.close());
  };
