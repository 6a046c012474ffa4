import type { BattleEvent } from 'roundkeeper';
import type { Game } from '../protocol.js';
import { byId } from './controls.js';
import { labelOf, nameOf } from './words.js';

const line = (textContent: string) => Object.assign(document.createElement('p'), { textContent });

/** Adds events to the log, which has the latest round on top. */
export function narrate(events: readonly BattleEvent<Game>[], missed: number[]): void {
  const log = byId('log');
  const find = (round: number) => log.querySelector(`[data-round="${round}"]`);
  const open = (round: number) => {
    const entry = document.createElement('li');
    entry.dataset.round = String(round);
    entry.append(line(`Round ${round}${missed.includes(round) ? ', while you were away' : ''}`));
    log.prepend(entry);
    log.scrollTop = 0;
    return entry;
  };
  for (const event of events) {
    const add = (text: string) => (find(event.round) ?? open(event.round)).append(line(text));
    if (event.type === 'timeout') add(`${nameOf(event.actor)} ran out of time`);
    if (event.type === 'actionStart') add(`${nameOf(event.actor)}: ${labelOf(event.action)}`);
    if (event.type === 'roundEnd' && !find(event.round)) add('Nobody gave an order');
    if (event.type === 'cue') {
      const { damage } = event.cue;
      find(event.round)?.lastElementChild?.append(damage ? `, ${damage} damage` : ', a miss');
    }
  }
}
