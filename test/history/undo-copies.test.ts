import { Battle, defineRules } from 'roundkeeper';
import { describe, expect, test } from 'vitest';
import { SharedCopy } from '../../src/data/shared-copy.js';
import { findShared } from '../../src/data/paths.js';
import { chooser } from '../support/random-rules.js';

function game(state, settings = {}, options = {}) {
  const count = { runs: 0 };
  const feats = {
    step: { run: (ctx) => void (count.runs++, ctx.state.steps++) },
    hurt: { targeted: true, run: (_, { target }) => void target.hp-- },
    roll: { run: (ctx) => void ctx.random.roll('d6') },
    ask: {
      waits: true,
      *run(ctx) {
        for (const _ of [1, 2]) ctx.state.steps += (yield* ctx.choose('A', 'far', [1, 10]))[0];
      },
    },
  };
  const rules = defineRules({ planning: 'onTurn', feats, ...settings });
  const battle = new Battle(rules, { state, actors: ['A'], undo: true, ...options });
  battle.runRound();
  const play = (feat) => (battle.declare('A', { feat }), battle.runRound());
  return { battle, rules, count, play };
}

const cells = (length) => Array.from({ length }, (_, at) => ({ at }));

describe.each([false, true])('with record: %s', (record) => {
  const asText = { codec: { save: JSON.stringify, load: JSON.parse } };

  test.each([
    ['a long list', cells(6000), {}],
    ['a wide object', Object.fromEntries(cells(6000).map((cell) => [`c${cell.at}`, cell])), {}],
    ['a codec', cells(6000), asText],
  ])("undo keeps the host's writes and runs no rule, in a state with %s", (_, map, settings) => {
    const { battle, count, play } = game({ steps: 0, gold: 0, map }, settings, { record });
    for (let move = 0; move < 25; move++) {
      battle.state.gold = move;
      play('step');
    }
    for (let move = 24; move >= 0; move--) {
      battle.undo();
      expect([battle.state.steps, battle.state.gold]).toEqual([move, move]);
    }
    expect([count.runs, battle.state.map]).toEqual([25, map]);
  });

  test('a write from before a waiting feat outlasts the undo of its answers', () => {
    const { battle, play } = game({ steps: 0, map: cells(300) }, {}, { record });
    play('step');
    battle.state.map[299].at = 'dug';
    play('ask');
    for (const index of [1, 0]) {
      battle.choose('A', [index]);
      battle.runRound();
    }
    const seen = [0, 1, 2].map(
      () => (battle.undo(), [battle.state.steps, battle.state.map[299].at]),
    );
    expect(seen).toEqual([11, 1, 1].map((steps) => [steps, 'dug']));
  });

  test('redo keeps a write made since the undo, also when ticks have passed', () => {
    const { battle, play } = game({ steps: 0, gold: 0 }, { deadline: { ticks: 9 } }, { record });
    play('step');
    battle.tick(2);
    battle.undo();
    battle.state.gold = 5;
    battle.redo();
    expect([battle.state, battle.requests[0].ticksLeft]).toEqual([{ steps: 1, gold: 5 }, 7]);
  });
});

test('a rewind to before a roll makes the earlier moves undoable again', () => {
  const { battle, play } = game({ steps: 0 }, {}, { record: true });
  play('step');
  const { position } = battle;
  play('roll');
  play('step');
  battle.rewind(position);
  battle.undo();
  expect(battle.state.steps).toBe(0);
});

test("a queued target is still the state's own object", () => {
  const units = cells(300).map(() => ({ hp: 3 }));
  const { battle, play } = game({ steps: 0, units });
  play('step');
  battle.declare('A', { feat: 'hurt', target: units[280] });
  battle.declare('A', { feat: 'step' });
  battle.undo();
  battle.runRound();
  expect(battle.state.units.slice(279, 282)).toEqual([{ hp: 3 }, { hp: 2 }, { hp: 3 }]);
});

test.each([
  ['a Map', () => new Map()],
  ['a cycle', (state) => state],
])('%s that comes into the state is named at the next input', (_, make) => {
  const { battle, play } = game({ steps: 0 });
  battle.state.odd = make(battle.state);
  expect(() => play('step')).toThrow(/state\.odd/);
});

describe('a shared copy', () => {
  test('holds anew only the path to what has changed', () => {
    const value = { rows: [cells(3), cells(3)], other: cells(3) };
    const first = new SharedCopy(value);
    value.rows[1][2].at = -1;
    const [was, is] = [first.read(), new SharedCopy(value, first).read()];
    expect(is.other).toBe(was.other);
    expect(is.rows[0]).toBe(was.rows[0]);
    expect(is.rows[1][1]).toBe(was.rows[1][1]);
    expect([was.rows[1][2], is.rows[1][2]]).toEqual([{ at: 2 }, { at: -1 }]);
  });

  test('keeps values, the order of keys, and which objects are one, through any edits', () => {
    const print = (value) => JSON.stringify([value, findShared(value)]);
    for (let seed = 0; seed < 20; seed++) {
      const dice = chooser(seed);
      const leaf = () => ({ inner: { n: dice.int(0, 1) } });
      const wide = Object.fromEntries(cells(255).map(({ at }) => [`k${at}`, 0]));
      const value = { few: [leaf(), leaf()], long: cells(255).map(leaf), wide, named: {} };
      const kept = [];
      for (let edit = 0; edit < 60; edit++) {
        const owner = dice.pick(Object.values(value));
        const key = Array.isArray(owner)
          ? dice.pick([0, 1, owner.length])
          : dice.pick(['a', 'b', 'constructor']);
        const other = dice.pick(value.few) ?? leaf();
        dice.pick([
          () => (owner[key] = other),
          () => (owner[key] = structuredClone(other)),
          () => (owner[key] = { inner: other.inner }),
          () => other.inner.n++,
          () => (Array.isArray(owner) ? owner.length > 2 && owner.shift() : delete owner[key]),
        ])();
        kept.push([new SharedCopy(value, kept.at(-1)?.[0]), print(value)]);
      }
      for (const [copy, text] of kept) expect(print(copy.read()), `seed ${seed}`).toBe(text);
    }
  });
});
