// The log is made from the squad's events, so it needs no saving: a recording gives it again.
import { Battle } from 'roundkeeper';
import { rules } from '../../rules.js';
import type { Game } from '../../types.js';
import { narrate, type Sentence } from './narrate.js';

export interface Line extends Sentence {
  /** The battle's position when it was written. */
  at: number;
}

function listen(battle: Battle<Game>, write: (line: Line) => void): void {
  battle.on('event', (event) => {
    const seen = battle.viewEvent(event, 'squad');
    const sentence = seen && narrate(seen);
    if (sentence) write({ ...sentence, at: battle.position });
  });
}

/** The lines of all that a battle has played. */
export function logOf(battle: Battle<Game>): Line[] {
  const lines: Line[] = [];
  const replay = Battle.replay(rules, battle.recording());
  listen(replay, (line) => lines.push(line));
  while (replay.replaying) replay.step();
  return lines.filter(({ at }) => at <= battle.position);
}

/** Follows a battle by its events. Undo, redo, rewind and seek send none, so then it starts over. */
export class Log {
  private lines: readonly Line[] = [];
  private state: Game['state'] | undefined;
  /** Where the battle was when the lines were made, if it has sent no event since. */
  private quietAt: number | undefined;

  constructor(private readonly battle: Battle<Game>) {
    listen(battle, (line) => (this.lines = [...this.lines, line]));
    battle.on('event', () => (this.quietAt = undefined));
    this.read();
  }

  read(): readonly Line[] {
    const { state, position } = this.battle;
    const wentBack = state !== this.state;
    const wasRedone = this.quietAt !== undefined && this.quietAt !== position;
    if (wentBack || wasRedone) {
      this.state = state;
      this.quietAt = position;
      this.lines = logOf(this.battle);
    }
    return this.lines;
  }
}
