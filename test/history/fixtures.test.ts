import { readFileSync } from 'node:fs';
import { Battle } from 'roundkeeper';
import { describe, expect, test } from 'vitest';
import { afterRound3, playSavedGame, SAVED_GAMES } from '../support/saved-game.js';

describe.each(Object.keys(SAVED_GAMES))('format 1, by %s', (name) => {
  const rules = SAVED_GAMES[name];
  const read = (kind) =>
    readFileSync(new URL(`../fixtures/format-1/${name}.${kind}.json`, import.meta.url), 'utf8');
  const end = JSON.parse(read('recording')).end.checksum;

  test('a save with a reaction open plays on to the same end', () => {
    const battle = Battle.load(rules, read('save'));
    expect(battle.requests).toMatchObject([{ kind: 'react' }]);
    expect(playSavedGame(battle, afterRound3).checksum()).toBe(end);
  });

  test('a recording replays to its end', () => {
    const battle = Battle.replay(rules, read('recording'));
    while (battle.replaying) battle.runRound();
    expect([battle.round, battle.checksum()]).toEqual([3, end]);
  });

  test('a recording can be sought in, and rewound to any mark', () => {
    const battle = Battle.replay(rules, read('recording'));
    const marks = battle.marks();
    expect(new Set(marks.map(({ kind }) => kind)).size).toBe(4);
    for (const { at } of marks.toReversed()) {
      battle.seek(at);
      expect(battle.position).toBe(at);
    }
    battle.seek(Infinity);
    expect(battle.checksum()).toBe(end);
    for (const { at } of marks.toReversed()) {
      battle.rewind(at);
      const again = Battle.replay(rules, battle.recording());
      again.seek(Infinity);
      expect(again.checksum()).toBe(battle.checksum());
    }
  });
});
