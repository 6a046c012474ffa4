// A game against the bot: a table in the page, and what only its host can do.
import type { Mark } from 'roundkeeper';
import { openTable, type Table } from 'roundkeeper/table';
import type { Strength } from '../../bot.js';
import { SQUAD, type MapName } from '../../maps.js';
import { newBattle } from '../../rules.js';
import { tableOptions, type Note } from '../../table.js';
import type { Game } from '../../types.js';
import type { Board } from '../board/board.js';
import { enemyOf } from './enemy.js';
import type { SavedGame, SaveSlot } from './save-slot.js';
import type { SquadSeat } from './seat.js';

export interface Setup {
  map: MapName;
  strength: Strength;
  seed: string;
}

export const startBattle = ({ map, seed }: Setup) =>
  newBattle(seed, { map, enemy: 'input', record: true, undo: true });

export class LocalGame {
  readonly setup: Setup;
  readonly table: Table<Game, Note>;
  readonly seat: SquadSeat;
  /** The first error of a rule or of the enemy's worker since the last rewind. */
  error: Error | undefined;
  private readonly listeners = new Set<() => void>();

  constructor(game: SavedGame, slot: SaveSlot, board: Board) {
    const fail = (error: unknown) => this.report(this.error ?? (error as Error));
    this.setup = game.setup;
    // The table plays a saved recording through, which gives the seat its log.
    game.battle.seek(0);
    this.table = openTable(game.battle, {
      ...tableOptions,
      sides: ['squad'],
      bots: { enemy: enemyOf(game.setup, fail) },
      store: { save: () => slot.write(game) },
    });
    this.table.on('error', fail);
    this.seat = board.seat((options) => this.table.seat('squad', options));
  }

  /** The squad's decisions, oldest first. Ending a turn is one, however many units it commits. */
  decisions(): Mark<Game>[] {
    const marks = this.table.battle.marks();
    const inputs = marks.filter(({ kind }) => kind === 'input' || kind === 'turn');
    return inputs.filter(
      ({ kind, actor = '', input }, index) =>
        kind === 'input' &&
        actor in SQUAD &&
        !(input === 'commit' && inputs[index - 1]?.input === 'commit'),
    );
  }

  /** Tells when `error` changes. */
  readonly subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  rewind(at: number): void {
    this.report(undefined);
    this.table.rewind(at).catch((error: Error) => this.report(error));
  }

  private report(error: Error | undefined): void {
    this.error = error;
    for (const listener of this.listeners) listener();
  }

  close(): void {
    this.seat.close();
    void this.table.close();
  }
}
