/** The log. It is never stored, since a game's recording can tell it again. */
import type { Battle, BattleEvent } from 'roundkeeper';
import { narrate } from '../rescue/narrate.js';
import type { Rescue } from '../rescue/types.js';
import { byId, el } from './dom.js';

const LINES_SHOWN = 1000;

export interface Line {
  kind: 'round' | 'fizzle' | 'plain';
  text: string;
  round: number;
  /** The battle's position just after it. */
  at: number;
}

function lineFor(event: BattleEvent<Rescue>, battle: Battle<Rescue>): Line | undefined {
  const place = { round: battle.round, at: battle.position };
  if (event.type === 'roundStart') return { ...place, kind: 'round', text: `Round ${event.round}` };
  const text = narrate(event, battle.state);
  if (text) return { ...place, kind: event.type === 'actionDropped' ? 'fizzle' : 'plain', text };
}

/** Plays a battle until it needs input or is over, and gives the lines on the way. */
export function linesAhead(battle: Battle<Rescue>): Line[] {
  const lines: Line[] = [];
  for (let event; (event = battle.step());) {
    const line = lineFor(event, battle);
    if (line) lines.push(line);
  }
  return lines;
}

/** What a resumed battle has told already. A save can hold events that it has yet to show. */
export function linesBehind(resumed: Battle<Rescue>, replay: Battle<Rescue>): Line[] {
  const all = linesAhead(replay);
  return all.slice(0, all.length - linesAhead(resumed.fork()).length);
}

export class Log {
  readonly #root = byId<HTMLElement>('log');
  readonly #fizzles: Line[] = [];

  constructor(past: Line[]) {
    this.#root.replaceChildren();
    this.#append(past.slice(-LINES_SHOWN));
  }

  tell(event: BattleEvent<Rescue>, battle: Battle<Rescue>): void {
    const line = lineFor(event, battle);
    if (line) this.#append([line]);
  }

  fizzlesIn(round: number): Line[] {
    return this.#fizzles.filter((line) => line.round === round);
  }

  #append(lines: Line[]): void {
    const root = this.#root;
    this.#fizzles.push(...lines.filter(({ kind }) => kind === 'fizzle'));
    root.append(...lines.map(({ kind, text }) => el('p', kind, text)));
    if (root.childElementCount > LINES_SHOWN) root.firstChild!.remove();
    root.scrollTop = root.scrollHeight;
  }
}
