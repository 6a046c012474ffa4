import { Battle } from 'roundkeeper';
import { expect, test } from 'vitest';
import { EVENT_TYPES } from '../support/battles.js';
import { chooser, persist, randomInput, randomRules, send } from '../support/random-rules.js';

/** Plays a seed three times: with every event heard, with none, and with one type. */
function expectSameSaves(seed, rules, options) {
  const [watched, unwatched, glimpsed] = [
    'event',
    undefined,
    EVENT_TYPES[seed % EVENT_TYPES.length],
  ].map((watch) => {
    const battle = new Battle(rules, options());
    const dice = chooser(seed);
    if (watch) battle.on(watch, () => {});
    for (let stop = 0; stop < 12; stop++) {
      for (let sent = 0; sent < 4; sent++) send(battle, randomInput(battle, dice));
      persist(() => battle.runRound());
    }
    return battle.save();
  });
  expect([unwatched, glimpsed]).toEqual([watched, watched]);
}

// With nobody watching, the machine builds no events and takes short cuts.
test('an unwatched battle saves exactly as a watched one', () => {
  for (let seed = 0; seed < 150; seed++) {
    const { rules, options } = randomRules(seed);
    expectSameSaves(seed, rules, options);
  }
});

test('so does one with no hooks between its actions, which takes the most short cuts', () => {
  for (let seed = 0; seed < 400; seed++) {
    const { rules, options } = randomRules(seed);
    if (rules.stages) continue;
    const plain = {
      ...rules,
      fog: undefined,
      deck: { ...rules.deck, events: false },
      hooks: { roundStart: rules.hooks.roundStart, roundEnd: rules.hooks.roundEnd },
      ...(seed % 2 && { budget: undefined, autoCommit: false, canDeclare: undefined }),
      ...(seed % 3 && { ai: undefined }),
    };
    expectSameSaves(seed, plain, options);
  }
});
