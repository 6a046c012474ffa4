// The duel, as the server hosts it.
import { newBattle, rules } from '../rules.js';
import { hosted } from '../server/game.js';

export const game = hosted({
  name: 'mages',
  sides: { red: 'red', blue: 'blue' },
  rules,
  start: newBattle,
  // The page has its buttons whatever the menu says.
  table: { refused: false },
});
