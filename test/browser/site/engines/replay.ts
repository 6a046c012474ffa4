// Runs both in Node and, bundled, in each browser.
import { Battle } from 'roundkeeper';
import { persist, randomRules } from '../../../support/random-rules.js';

export const gameOf = (seed) =>
  randomRules(seed, { long: true, needs: ['decks', 'fog', 'waits', 'resources', 'triggers'] });

/** Plays a recording through. Gives its last checksum and all that one side saw, or the error. */
export function replay({ seed, recording }) {
  try {
    const battle = Battle.replay(gameOf(seed).rules, recording);
    const events = [];
    battle.on('event', (event) => events.push(battle.viewEvent(event, 'red')));
    while (battle.replaying) persist(() => battle.step());
    const seen = JSON.stringify({ events, view: battle.view('red') });
    return { checksum: battle.checksum(), seen };
  } catch ({ name, message }) {
    return { error: `${name}: ${message}` };
  }
}
