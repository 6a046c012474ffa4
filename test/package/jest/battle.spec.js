/* global AbortController, expect, test */
import { Battle, defineRules, RefusedError } from 'roundkeeper';
import { boardFromDiagram } from 'roundkeeper/board';
import { battleStore } from 'roundkeeper/store';
import { strict } from 'roundkeeper/testing';
import { deserialize, serialize } from 'v8';

// Jest runs tests in a realm of their own. What Node builds, as in structuredClone, is of another.
const foreign = (value) => deserialize(serialize(value));

const feats = {
  strike: {
    *run(ctx) {
      yield 'swing';
      ctx.state.wolf.hp -= 3;
    },
  },
};
const rules = defineRules({ feats });
const start = (state, undo = false) => new Battle(rules, { state, actors: ['knight'], undo });

test('a round plays, and its errors are the exported classes', async () => {
  const battle = start({ wolf: { hp: 9 } });
  battle.declare('knight', { feat: 'strike' });
  const round = battle.playRound({ present: async () => {}, signal: new AbortController().signal });
  expect(() => battle.runRound()).toThrow(RefusedError);
  await round;
  expect(battle.state).toStrictEqual({ wolf: { hp: 6 } });
});

test('plain objects of another realm are saved, forked and undone', () => {
  const state = foreign({ wolf: { hp: 9 }, loot: [{ gold: 1 }] });
  expect(state instanceof Object).toBe(false);
  const battle = strict(start(state, true));
  battle.declare('knight', foreign({ feat: 'strike' }));
  for (const copy of [battle.fork(), Battle.load(rules, foreign(battle.save())), battle]) {
    copy.runRound();
    expect(copy.state).toEqual({ wolf: { hp: 6 }, loot: [{ gold: 1 }] });
  }
  battle.undo();
  expect(battle.state.wolf.hp).toBe(9);
});

test.each([
  ['this realm', (value) => value],
  ['another realm', foreign],
])('maps and sets of %s are copied', (_, make) => {
  const state = make({ units: new Map([['wolf', { hp: 9 }]]), seen: new Set([1]) });
  const copies = [
    battleStore(start(state)).getSnapshot().state,
    boardFromDiagram(['a'], { a: state })[0][0][0],
  ];
  state.units.get('wolf').hp = 0;
  for (const { units, seen } of copies)
    expect([units.get('wolf').hp, seen.has(1)]).toEqual([9, true]);
});

test.each([
  ['this realm', (value) => value],
  ['another realm', foreign],
])('dates and typed arrays of %s are in a snapshot', (_, make) => {
  const state = make({ since: new Date(5), tiles: new Uint8Array([1, 2]) });
  const { since, tiles } = battleStore(start(state)).getSnapshot().state;
  state.tiles[1] = 0;
  expect([since.getTime(), tiles[1]]).toEqual([5, 2]);
});
