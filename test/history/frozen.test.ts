import { produce } from 'immer';
import { Battle, defineRules, makeDeck, SaveError } from 'roundkeeper';
import { odds, preview, searchBot } from 'roundkeeper/ai';
import { strict } from 'roundkeeper/testing';
import { describe, expect, test } from 'vitest';
import { playAtRandom, randomRules } from '../support/random-rules.js';
import { deepFreeze } from '../support/random/frozen.js';

const newMap = (size = 20) =>
  Array.from({ length: size }, (_, y) => Array.from({ length: size }, (_, x) => ({ x, y })));

const FEATS = {
  go: {
    targeted: true,
    options: ({ state }) => state.map[1].slice(0, 3),
    run: ({ state }, { target }) => void state.log.push(state.map[1].indexOf(target)),
  },
  scout: {
    waits: true,
    *run(ctx) {
      const [tile] = yield* ctx.choose(ctx.actor, 'where', ctx.state.map[1].slice(0, 2));
      ctx.state.log.push(ctx.state.map[1].indexOf(tile));
    },
  },
};

function game({ feats = {}, state = {}, ...settings } = {}, options = {}) {
  const rules = defineRules({
    planning: 'onTurn',
    budget: 3,
    frozen: ['map'],
    feats: { ...FEATS, ...feats },
    ...settings,
  });
  const battle = new Battle(rules, {
    state: { map: newMap(), log: [], ...state },
    actors: [{ id: 'a', side: 'red' }],
    seed: 1,
    undo: true,
    record: true,
    ...options,
  });
  battle.runRound();
  return { rules, battle };
}

function act(battle, action) {
  battle.declare('a', action);
  battle.runRound();
  return battle;
}

const goTo = (battle, x) => ({ feat: 'go', target: battle.state.map[1][x] });

describe('the setting', () => {
  test.each([
    ['map', 'frozen must be an array of keys of the state, but got "map".'],
    [['map', 3], 'frozen[1] must be a key of the state, as a string, but got 3.'],
  ])('%j is refused', (frozen, message) => {
    expect(() => defineRules({ feats: {}, frozen })).toThrow(message);
  });

  test('a key that the state lacks is passed over, as is a state that is no object', () => {
    const rules = defineRules({ feats: {}, frozen: ['map', 'constructor'] });
    for (const state of [{ hp: 1 }, 7])
      expect(new Battle(rules, { state, actors: [] }).fork().state).toEqual(state);
  });

  const loop = {};
  loop.next = loop;
  test.each([
    [new Map(), 'state.map[1].odd is a Map'],
    [() => {}, 'state.map[1].odd is a function'],
    [Object.defineProperty({}, 'cost', { get: () => 1, enumerable: true }), 'odd.cost is a getter'],
    [loop, 'contains itself'],
  ])('what is not plain data is named, and nothing is frozen: %#', (odd, message) => {
    const map = [{}, { odd }];
    expect(() => game({ state: { map } })).toThrow(SaveError);
    expect(() => game({ state: { map } })).toThrow(message);
    expect(Object.isFrozen(map[0])).toBe(false);
  });

  test('a start, a load and a replay freeze the named keys and no others', () => {
    const { rules, battle } = game();
    const copies = [Battle.load(rules, battle.save()), Battle.replay(rules, battle.recording())];
    for (const { state } of [battle, ...copies])
      expect([state.map[3][4], state.log].map(Object.isFrozen)).toEqual([true, false]);
  });
});

describe('sharing', () => {
  test('forks, views, previews and undo hold the very same map', () => {
    const { battle } = game();
    const { map } = battle.state;
    const tried = preview(battle, 'a', goTo(battle, 2));
    expect(tried.state.log).toEqual([2]);
    act(battle, goTo(battle, 1)).undo();
    for (const { state } of [battle, battle.fork(), battle.view('red'), tried])
      expect(state.map).toBe(map);
  });

  test('so do the options of a choice, and a fork of a battle that was loaded in mid-wait', () => {
    const { rules, battle } = game();
    const loaded = Battle.load(rules, act(battle, { feat: 'scout' }).save());
    expect(loaded.fork().state.map).toBe(loaded.state.map);
    expect(loaded.view('red').requests[0].options[1]).toBe(loaded.state.map[1][1]);
  });

  test('an empty list shares what is deeply frozen, and copies what is frozen on the outside', () => {
    const state = { deep: deepFreeze({ list: [1] }), outside: Object.freeze({ list: [1] }) };
    const copy = game({ frozen: [], state }).battle.fork().state;
    expect(copy.deep).toBe(state.deep);
    expect(copy.outside.list).not.toBe(state.outside.list);
    expect(game({ frozen: undefined, state }).battle.fork().state.deep).not.toBe(state.deep);
  });

  test('undo gives back a value that could change, though it equals an earlier frozen one', () => {
    const thaw = { run: ({ state }) => void (state.kit = { ropes: [1] }) };
    const { battle } = game({ feats: { thaw }, state: { kit: deepFreeze({ ropes: [1] }) } });
    act(act(battle, { feat: 'thaw' }), goTo(battle, 0)).undo();
    expect(battle.state.kit.ropes.push(2)).toBe(2);
  });

  test('once it has been searched, the map is not read again', () => {
    let reads = 0;
    const map = newMap();
    map[9] = new Proxy(map[9], { get: (row, key) => (reads++, row[key]) });
    const { battle } = game({ state: { map } }, { record: false });
    strict(battle);
    const bot = searchBot({
      score: ({ state }) => (state.log[0] ?? 0) / 2,
      iterations: 20,
      seed: 1,
    });
    function useAll() {
      const listed = battle.legalInputs('red').find(({ action }) => action?.feat === 'go');
      expect(battle.apply(listed).ok).toBe(true);
      battle.runRound();
      battle.undo();
      act(battle, { feat: 'scout' }).fork().view('red');
      battle.undo();
      odds(battle, 'a', goTo(battle, 1), ({ state }) => state.log[0]);
      bot.decide(battle, 'red');
    }
    useAll();
    expect(reads).toBeGreaterThan(0);
    reads = 0;
    useAll();
    expect(reads).toBe(0);
  });

  test('a draw from a frozen deck bars undo', () => {
    const draw = {
      run({ state }) {
        state.table = produce(state.table, ({ deck }) => void deck.hand.push(deck.draw.pop()));
      },
    };
    const state = { table: { deck: makeDeck([1, 2, 3]) } };
    const { battle } = game({ frozen: ['map', 'table'], feats: { draw }, state });
    expect(act(battle, goTo(battle, 0)).canUndo()).toBe(true);
    expect(() => act(battle, { feat: 'draw' }).undo()).toThrow('a card was drawn');
  });

  test("undo gives back a reducer's very own earlier value", () => {
    const hurt = {
      run: ({ state }) => void (state.world = produce(state.world, (it) => void it.hero.hp--)),
    };
    const state = { world: { hero: { hp: 3 } } };
    const { battle } = game({ frozen: ['world'], feats: { hurt }, state });
    const { world } = act(battle, { feat: 'hurt' }).state;
    act(battle, { feat: 'hurt' }).undo();
    expect(battle.state.world).toBe(world);
  });
});

describe.each([
  ['no codec', undefined],
  ['a codec that keeps the map', { save: (it) => ({ ...it }), load: (it) => ({ ...it }) }],
  ['a codec that builds it anew', { save: (it) => structuredClone(it), load: (it) => it }],
])('with %s', (_, codec) => {
  test('a tile stays the target through fork, load, undo, redo, replay and apply', () => {
    const { rules, battle } = game({ codec });
    battle.apply(battle.legalInputs('red').find(({ action }) => action?.target?.x === 2));
    const copies = [battle.fork(), Battle.load(rules, JSON.stringify(battle.save()))];
    battle.undo();
    battle.redo();
    battle.runRound();
    for (const each of [battle, ...copies, Battle.replay(rules, battle.recording())]) {
      for (let calls = 0; calls < 3; calls++) each.runRound();
      expect(each.state.log).toEqual([2]);
      expect(Object.isFrozen(each.state.map[1][2])).toBe(true);
    }
  });

  test('so does a tile within a frozen object that is no part of the state', () => {
    const run = (ctx, { route }) => FEATS.go.run(ctx, { target: route.to });
    const { battle } = game({ codec, feats: { march: { run } } });
    battle.declare('a', { feat: 'march', route: deepFreeze({ to: battle.state.map[1][2] }) });
    const fork = battle.fork();
    battle.undo();
    battle.redo();
    for (const each of [battle, fork]) expect((each.runRound(), each.state.log)).toEqual([2]);
  });

  test('saves and recordings are the same text as without the setting', () => {
    function texts(frozen) {
      const map = newMap();
      // The nearest place of one tile is outside the map, and that of the other within it.
      const state = { map, camp: map[1][0], far: [[[map[1][1]]]] };
      const { battle } = game({ codec, frozen, state });
      const all = [];
      const take = () => all.push(JSON.stringify([battle.save(), battle.recording()]));
      battle.on('event', take);
      act(act(act(battle, goTo(battle, 0)), goTo(battle, 1)), { feat: 'scout' });
      battle.choose('a', [1]);
      while (battle.step()) take();
      return all;
    }
    expect(texts(['map'])).toEqual(texts(undefined));
  });
});

test('random rules save and record the same text with the setting as without', () => {
  let trodden = 0;
  for (let seed = 0; seed < 24; seed++) {
    const { rules, options } = randomRules(seed, { needs: ['frozen', 'waits'] });
    const [texts, plainTexts] = [rules, { ...rules, frozen: undefined }].map((each) => {
      const battle = new Battle(each, { ...options(), record: true });
      const all = [0, 1, 2, 3, 4, 5].map((lap) => {
        playAtRandom(battle, `${seed} ${lap}`, { steps: 15 });
        return JSON.stringify([battle.save(), battle.fork().save(), battle.recording()]);
      });
      if (battle.state.trail) trodden++;
      return all;
    });
    expect(texts, `seed ${seed}`).toEqual(plainTexts);
  }
  expect(trodden).toBeGreaterThan(24);
});
