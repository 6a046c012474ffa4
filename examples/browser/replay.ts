import { replayGame, type Game } from '../rescue/save-file.js';
import { linesAhead, type Line } from './log.js';

/** A copy of a saved game to watch, and the stops of its seek bar. */
export class Replay {
  readonly game: Game;
  readonly #stops: number[];
  readonly #lines: Line[];

  constructor(saved: string) {
    this.game = replayGame(saved);
    const { battle } = this.game;
    this.#lines = linesAhead(battle);
    const marks = battle.marks().filter(({ kind }) => kind === 'round' || kind === 'action');
    this.#stops = [...new Set([...marks.map(({ at }) => at), Infinity])];
  }

  get lastStop(): number {
    return this.#stops.length - 1;
  }

  /** The stop that the replay is at, or has last passed. */
  get stop(): number {
    const { position, replaying } = this.game.battle;
    return replaying ? this.#stops.slice(1).filter((at) => at <= position).length : this.lastStop;
  }

  /** Goes to a stop, and gives the log up to there. */
  seek(stop: number): Line[] {
    const { battle } = this.game;
    battle.seek(this.#stops[stop]!);
    return this.#lines.filter(({ at }) => at <= battle.position);
  }
}
