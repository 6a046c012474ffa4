/** Starts, resumes, saves and replays games. One is on the table at a time. */
import { ReplayError } from 'roundkeeper';
import { parseLevel } from '../rescue/level.js';
import { newBattle } from '../rescue/rules.js';
import { isSave, replayGame, resumeGame, saveGame, type Game } from '../rescue/save-file.js';
import type { RescueState } from '../rescue/types.js';
import { askToDiscard, tellOfOtherTab } from './dialogs.js';
import { byId, messageOf, showError } from './dom.js';
import { offerLevel, selectedLevel } from './levels.js';
import { linesBehind, type Line } from './log.js';
import { Orders } from './orders.js';
import { drawPanels } from './panels.js';
import { Replay } from './replay.js';
import { SaveSlot, write } from './storage.js';
import { Table } from './table.js';

const MAX_FILE_BYTES = 5_000_000;

/** A game that is ready to play, with the level that it began from and its log so far. */
interface Opened {
  game: Game;
  level: RescueState;
  past: Line[];
}

function begin(level: RescueState): Opened {
  const seed = new URLSearchParams(location.search).get('seed') ?? Math.floor(Math.random() * 1e9);
  const battle = newBattle(level, seed, { record: true, undo: true });
  return { game: { seed, battle }, level, past: [] };
}

function resume(file: string | Uint8Array): Opened {
  const game = resumeGame(file, { undo: true });
  const replay = replayGame(file).battle;
  const level = structuredClone(replay.state);
  try {
    return { game, level, past: linesBehind(game.battle, replay) };
  } catch (error) {
    if (!(error instanceof ReplayError)) throw error;
    showError(`This game goes on without its earlier log, undo or replay. ${error.message}`);
    return { game: resumeGame(file), level, past: [] };
  }
}

export class Games {
  table!: Table;
  orders!: Orders;
  readonly #slot = new SaveSlot();
  /** The player's own game and its latest save, which a replay leaves alone. */
  #own!: Opened;
  #saved = '';
  #canStore = true;
  #isStale = false;

  /** Opens the game in the browser's storage, or else a new one. */
  openStored(): void {
    const stored = this.#slot.load();
    this.#isStale = false;
    try {
      this.#play(stored === null ? begin(selectedLevel()) : resume(stored));
    } catch (error) {
      write('damaged-save', stored ?? '');
      this.#play(begin(selectedLevel()));
      showError(`The saved game could not be opened, so a new one has begun. ${messageOf(error)}`);
    }
  }

  start(level = this.#own.level): Promise<void> {
    return this.#replaceWith(begin(level));
  }

  async load(file: File): Promise<void> {
    byId('error').hidden = true;
    try {
      if (file.size > MAX_FILE_BYTES) throw new Error('It is over 5 MB. Pick a level or a save.');
      const bytes = new Uint8Array(await file.arrayBuffer());
      await this.#replaceWith(isSave(bytes) ? resume(bytes) : begin(parseLevel(bytes)));
    } catch (error) {
      showError(`Cannot load ${file.name}. ${messageOf(error)}`);
    }
  }

  watchReplay(): void {
    try {
      const replay = new Replay(this.#saved);
      this.#lay(replay.game, replay.seek(0), replay).run();
    } catch (error) {
      showError(`This game cannot be replayed. ${messageOf(error)}`);
    }
  }

  /** Pauses the replay at a stop of its seek bar. */
  seek(stop: number): void {
    const { replay } = this.table;
    if (!replay) return;
    const table = this.#lay(replay.game, replay.seek(stop), replay);
    table.clock.togglePause();
    table.run();
  }

  leaveReplay(): void {
    this.#play(resume(this.#saved));
  }

  /** Stops this tab if another has saved since, until the player takes up the newer game. */
  checkOtherTabs(): void {
    if (this.#isStale || !this.#slot.isOvertaken) return;
    this.#isStale = true;
    this.table.close();
    void tellOfOtherTab().then(() => this.openStored());
  }

  draw(): void {
    drawPanels(this.table);
    this.orders.draw();
  }

  async #replaceWith(next: Opened): Promise<void> {
    const { battle } = this.#own.game;
    const isUntouched = battle.round <= 1 && battle.phase === 'planning' && !battle.canUndo();
    const isSpare = isUntouched || battle.phase === 'over';
    if (isSpare || (await askToDiscard(battle.state.name, battle.round))) this.#play(next);
  }

  #play(opened: Opened): void {
    this.#own = opened;
    offerLevel(opened.level);
    this.#lay(opened.game, opened.past).run();
  }

  #lay(game: Game, past: Line[], replay?: Replay): Table {
    this.table?.close();
    byId('end').hidden = true;
    this.table = new Table(game, past, replay, {
      draw: () => this.draw(),
      save: () => this.#save(game),
      fail: (error) => showError(`The game stopped: ${messageOf(error)}`),
    });
    this.orders = new Orders(this.table);
    this.table.clock.setSpeed(Number(byId<HTMLSelectElement>('speed').value));
    return this.table;
  }

  #save(game: Game): void {
    this.#saved = saveGame(game);
    const outcome = this.#slot.store(this.#saved);
    if (outcome === 'overtaken') return this.checkOtherTabs();
    if (this.#canStore && outcome === 'failed')
      showError(
        'This browser’s storage is blocked or full. You can play, but a reload will lose your progress.',
      );
    this.#canStore = outcome === 'stored';
  }
}
