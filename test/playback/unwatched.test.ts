import { expect, test } from 'vitest';
import { EVENT_TYPES } from '../support/battles.js';
import { chooser, persist, randomBattle, randomInput, send } from '../support/random-rules.js';

// With nobody watching, the machine builds no events and takes short cuts.
test('an unwatched battle saves exactly as a watched one', () => {
  for (let seed = 0; seed < 200; seed++) {
    const [watched, unwatched, glimpsed] = [
      'change',
      undefined,
      EVENT_TYPES[seed % EVENT_TYPES.length],
    ].map((watch) => {
      const { battle } = randomBattle(seed);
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
});
