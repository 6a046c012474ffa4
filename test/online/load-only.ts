// A game as it was written for a server without tables.
import { Battle } from 'roundkeeper';
import { newBattle, rules } from '../../examples/online/rules.js';

export const game = {
  name: 'older',
  sides: { red: 'red', blue: 'blue' },
  start: newBattle,
  load: (saved) => Battle.load(rules, saved),
};
