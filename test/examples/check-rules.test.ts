import { checkRules } from 'roundkeeper/testing';
import { expect, it } from 'vitest';
import * as chargeTime from '../../examples/charge-time/rules.js';
import * as deckbuilder from '../../examples/deckbuilder/rules.js';
import * as dogfight from '../../examples/dogfight/rules.js';
import * as dungeon from '../../examples/dungeon/rules.js';
import * as monsters from '../../examples/monsters/rules.js';
import * as online from '../../examples/online/rules.js';
import * as phaser from '../../examples/phaser/rules.js';
import * as rescue from '../../examples/rescue/rules.js';
import * as skirmish from '../../examples/skirmish/rules.js';
import * as squad from '../../examples/squad/rules.js';
import { shipped } from './rescue-support.js';

const EXAMPLES = {
  chargeTime,
  deckbuilder,
  dogfight,
  dungeon,
  monsters,
  online,
  skirmish,
  squad,
  phaser: {
    rules: phaser.rules,
    newBattle: () => ({ state: { hp: { knight: 12, wolf: 9 } }, actors: ['knight', 'wolf'] }),
  },
  rescue: { rules: rescue.rules, newBattle: (seed) => rescue.newBattle(shipped('hotel'), seed) },
};

it.each(Object.keys(EXAMPLES))('the rules of %s pass checkRules', (name) => {
  const { rules, newBattle } = EXAMPLES[name];
  const report = checkRules(rules, newBattle, { games: 1, rounds: 5 });
  expect(report.rounds).toBeGreaterThan(1);
});
