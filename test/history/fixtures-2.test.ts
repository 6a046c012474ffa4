import { readFileSync } from 'node:fs';
import { Battle } from 'roundkeeper';
import { describe, expect, test } from 'vitest';
import { GAMES, OBJECTS } from '../fixtures/format-2/games.js';

// Each file holds one game: its inputs, its recording, how it ended, and saves from along the way.
// An input was sent whenever the battle waited, and `sent` says how many had gone before a save.
describe.each(Object.keys(GAMES))('format 2, %s', (name) => {
  const rules = GAMES[name];
  const read = () =>
    JSON.parse(readFileSync(new URL(`../fixtures/format-2/${name}.json`, import.meta.url), 'utf8'));
  const { inputs, end } = read();
  const endOf = (battle) => ({
    state: battle.state,
    result: battle.result,
    checksum: battle.checksum(),
  });

  test.each(read().saves)('save %# opens whole, and plays on to the same end', (each) => {
    const battle = Battle.load(rules, JSON.stringify(each.save));
    expect(each.save.format).toBe(2);
    expect(battle.rewound).toBeUndefined();
    expect(battle.checksum()).toBe(each.checksum);
    expect(battle.view('west')).toMatchObject(each.view);
    const rest = inputs.slice(each.sent);
    for (let outcome; (outcome = battle.runRound()) !== 'battleEnd';) {
      if (outcome === 'waiting') expect(battle.apply(rest.shift())).toEqual({ ok: true });
    }
    expect([rest, endOf(battle)]).toEqual([[], end]);
  });

  test('the recording replays to its end, and can be sought in', () => {
    const battle = Battle.replay(rules, read().recording);
    while (battle.replaying) battle.runRound();
    expect(endOf(battle)).toEqual(end);
    battle.seek(0);
    battle.seek(Infinity);
    expect(endOf(battle)).toEqual(end);
  });
});

describe('format 2, objects', () => {
  const file = new URL('../fixtures/format-2/objects.json', import.meta.url);
  const { recording, save } = JSON.parse(readFileSync(file, 'utf8'));

  test("a recorded target is the state's own object", () => {
    const battle = Battle.replay(OBJECTS, recording);
    while (battle.replaying) battle.runRound();
    expect(battle.state.units).toEqual([{ hp: 3 }, { hp: 4 }]);
  });

  test('budget that a closing turn added is there in the next one', () => {
    const battle = Battle.load(OBJECTS, save);
    battle.runRound();
    expect(battle.actorInfo('ann').budget).toBe(3);
  });
});
