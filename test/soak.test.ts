import { Battle, defineRules } from 'roundkeeper';
import { expect, test } from 'vitest';
import { guard } from './support/soak/rules.js';
import { playSeed } from './support/soak/trials.js';

test.each([
  [2, 'twins'],
  [4, 'twins'],
  [72, 'travel'],
  [14, 'worlds'],
])('seed %i of the soak, a long trial of %s, finds no fault', async (seed, name) => {
  const { trial, tally, error } = await playSeed(seed);
  if (error) throw error;
  expect(trial).toBe(name);
  expect(tally.inputs).toBeGreaterThanOrEqual(300);
  expect(tally[{ twins: 'twins', travel: 'undos', worlds: 'worlds' }[name]]).toBeGreaterThan(0);
});

test('the soak notices rules that are asked without end', () => {
  const { rules, lap } = guard(defineRules({ feats: {}, budget: () => 1 }), { quiet: false });
  const battle = new Battle(rules, { state: {}, actors: ['A'] });
  expect(() => {
    for (;;) battle.actorInfo('A');
  }).toThrow(/endless loop/);
  expect(lap).toThrow(/A driver spins/);
});
