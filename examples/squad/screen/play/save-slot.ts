// The saved game. It is the battle's recording, so a reload keeps the log, undo and rewind too.
import { Battle, ReplayError } from 'roundkeeper';
import { z } from 'zod';
import { STRENGTHS, type Strength } from '../../bot.js';
import { MAPS, type MapName } from '../../maps.js';
import { rules } from '../../rules.js';
import type { Game } from '../../types.js';
import type { Setup } from './local-game.js';

const KEY = 'roundkeeper-squad';

const schema = z.object({
  setup: z.object({
    map: z.enum(Object.keys(MAPS) as MapName[]),
    strength: z.enum(Object.keys(STRENGTHS) as Strength[]),
    seed: z.string(),
  }),
  recording: z.string(),
});

export interface SavedGame {
  setup: Setup;
  battle: Battle<Game>;
}

export interface Unreadable {
  cause: string;
  text: string;
}

export interface Opened {
  game?: SavedGame;
  unreadable?: Unreadable;
}

/** `overtaken`: another tab has saved since this one did. `failed`: the browser stores nothing. */
export type SlotStatus = 'ok' | 'overtaken' | 'failed';

export class SaveSlot {
  private status: SlotStatus = 'ok';
  private readonly listeners = new Set<() => void>();
  /** What this tab last read or wrote. Anything else in the slot is newer. */
  private known: string | null = null;
  private isUnreadable = false;

  constructor() {
    addEventListener('storage', ({ key }) => {
      if (key === KEY && this.isOvertaken()) this.report('overtaken');
    });
  }

  readonly getStatus = () => this.status;

  readonly subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  open(): Opened {
    try {
      this.known = localStorage.getItem(KEY);
    } catch {
      this.report('failed');
    }
    const text = this.known;
    if (text === null) return {};
    try {
      const { setup, recording } = schema.parse(JSON.parse(text));
      const battle = Battle.replay(rules, recording, { undo: true });
      battle.seek(Infinity);
      return { game: { setup, battle } };
    } catch (error) {
      this.isUnreadable = true;
      return { unreadable: { cause: causeOf(error), text } };
    }
  }

  write({ setup, battle }: SavedGame): void {
    const text = JSON.stringify({ setup, recording: JSON.stringify(battle.recording()) });
    if (text === this.known) return;
    try {
      if (this.isOvertaken()) return this.report('overtaken');
      if (this.isUnreadable) localStorage.setItem(`${KEY}-unreadable-${Date.now()}`, this.known!);
      this.isUnreadable = false;
      localStorage.setItem(KEY, text);
      this.known = text;
      this.report('ok');
    } catch {
      this.report('failed');
    }
  }

  private isOvertaken(): boolean {
    const stored = localStorage.getItem(KEY);
    return stored !== null && stored !== this.known;
  }

  private report(status: SlotStatus): void {
    this.status = status;
    for (const listener of this.listeners) listener();
  }
}

function causeOf(error: unknown): string {
  if (error instanceof ReplayError) {
    return `It was played under other rules: round ${error.round} now goes another way.`;
  }
  if (error instanceof SyntaxError) return 'It is damaged or cut short.';
  if (error instanceof z.ZodError) return 'It is damaged, or from another version of the game.';
  return (error as Error).message;
}
