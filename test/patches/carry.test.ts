import { readFileSync } from 'node:fs';
import { Battle, defineRules } from 'roundkeeper';
import { expect, test } from 'vitest';
import { finishRound, listen, ofType } from '../support/battles.js';
import { deepFreeze, says, start, viaJson } from './support.js';

const rules = {
  deck: { handSize: 2, refill: 'never' },
  resources: { mana: { size: 5, refill: 'never' } },
  effects: { fury: {}, bond: {}, hex: {} },
  feats: {
    jab: says('jab'),
    rite: {
      cost: { mana: 2 },
      run(ctx) {
        const until = { at: 'turnEnd', of: 'B', count: 3 };
        ctx.addEffect({ kind: 'fury', on: 'A', source: 'A', data: { heat: 2 } });
        ctx.addEffect({ kind: 'bond', on: 'A', source: 'B', endsWithSource: true });
        ctx.addEffect({ kind: 'hex', on: 'A', until });
      },
    },
  },
};

function veteran() {
  const deck = [1, 2, 3, 4].map((id) => ({ id, feat: 'jab' }));
  const battle = start(rules, { actors: [{ id: 'A', deck }, 'B'] });
  battle.declare('A', { feat: 'rite' });
  finishRound(battle);
  return deepFreeze(viaJson(carryOf(battle)));
}
const carryOf = (battle, id = 'A') => battle.query(battle.actors()[0], (ctx) => ctx.carry(id));
const kinds = (battle, id = 'A') =>
  battle.query('A', (ctx) => ctx.effects(id).map(({ kind }) => kind));
const next = (carried, others = ['B'], more = {}) =>
  start({ ...rules, ...more }, { actors: [{ id: 'A', carried, deck: [{ id: 9 }] }, ...others] });

test('an actor starts silently as it was, with effects that name a later teammate', () => {
  const carried = veteran();
  expect(carried).toMatchObject({ version: 0, id: 'A', resources: { mana: 3 } });
  const battle = next(carried);
  expect(viaJson(carryOf(battle))).toEqual(carried);
  expect(kinds(battle)).toEqual(['fury', 'bond', 'hex']);
  expect(battle.step().type).toBe('roundStart');
  expect(carryOf(battle, 'nobody')).toBeUndefined();
});

test('what is carried is a copy, with reserved cards in the hand', () => {
  const carried = viaJson(veteran());
  carried.deck.hand.push(carried.deck.draw.pop());
  const battle = next(carried);
  battle.declare('A', { feat: 'jab', card: carried.deck.hand[0].id });
  const before = battle.checksum();
  const again = carryOf(battle);
  expect(again.deck.reserved).toEqual([]);
  expect(again.deck.hand).toHaveLength(carried.deck.hand.length);
  again.effects[0].data.heat = carried.effects[0].data.heat = 9;
  expect(battle.checksum()).toBe(before);
});

test('a duration on an absent actor counts rounds, and what ends with it is gone', () => {
  const battle = Battle.load(defineRules(rules), next(veteran(), []).save());
  finishRound(battle);
  expect(kinds(battle)).toEqual(['fury', 'hex']);
  finishRound(battle);
  expect(kinds(battle)).toEqual(['fury']);
});

test('under a new id, its effects name that id', () => {
  const battle = start(rules, { actors: [{ id: 'Z', carried: veteran() }] });
  expect(battle.query('Z', (ctx) => ctx.effects('Z')[0])).toMatchObject({ on: 'Z', source: 'Z' });
});

test('it passes through renamed', () => {
  const battle = next(veteran(), ['B'], {
    version: 1,
    renamed: {
      1: {
        feats: { jab: 'poke' },
        effects: { fury: 'rage', hex: null },
        resources: { mana: 'mp' },
      },
    },
    feats: { poke: says('poke') },
    effects: { rage: {}, bond: {} },
    resources: { mp: { size: 5, refill: 'never' } },
  });
  expect(kinds(battle)).toEqual(['rage', 'bond']);
  expect(carryOf(battle)).toMatchObject({ version: 1, resources: { mp: 3 } });
  expect(carryOf(battle).deck.draw[0].feat).toBe('poke');
});

test('a join in mid-battle sends no effect, and is recorded', () => {
  const battle = start(rules, { actors: ['B'], record: true });
  finishRound(battle);
  const events = listen(battle);
  battle.join({ id: 'A', carried: veteran() });
  expect(kinds(battle)).toEqual(['fury', 'bond', 'hex']);
  finishRound(battle);
  expect(ofType(events, 'effectAdded')).toEqual([]);
  const replay = Battle.replay(defineRules(rules), JSON.stringify(battle.recording()));
  while (replay.replaying) replay.runRound();
  expect(replay.checksum()).toBe(battle.checksum());
});

test('fog judges carried effects, at the start and on a join', () => {
  const fog = { effect: (_, effect) => (effect.kind === 'hex' ? undefined : effect) };
  const late = start({ ...rules, fog }, { actors: ['B'] });
  late.join({ id: 'A', carried: veteran() });
  for (const battle of [next(veteran(), ['B'], { fog }), late]) {
    const seen = JSON.stringify(battle.view('B'));
    expect(seen).toContain('fury');
    expect(seen).not.toContain('hex');
  }
});

test.each([
  [{ format: 2 }, /newer Roundkeeper/],
  [{ version: 1 }, /newer than these rules/],
  [{ effects: 'x' }, /carried\.effects/],
  [{ effects: [{ kind: 'gone' }] }, /renamed: { 1: { effects: { "gone"/],
  [{ resources: { mana: -1 } }, /resources\.mana/],
  [{ deck: { draw: [] } }, /deck\.hand/],
])('damaged or newer data is refused whole: %j', (damage, message) => {
  const carried = { ...veteran(), ...damage };
  expect(() => next(carried)).toThrow(message);
  const battle = start(rules, { actors: ['B'] });
  const before = battle.checksum();
  expect(() => battle.join({ id: 'A', carried })).toThrow(message);
  expect(battle.checksum()).toBe(before);
});

test.each([[['sword']], [{ effects: 3 }], [12], [null]])('a game’s own %j is ignored', (own) => {
  expect(next(own).checksum()).toBe(next(undefined).checksum());
});

test('stored data of format 1 still opens', () => {
  const text = readFileSync(new URL('../fixtures/carried-format-1.json', import.meta.url), 'utf8');
  const stored = JSON.parse(text);
  const battle = next(stored);
  expect(battle.query('A', (ctx) => ctx.deck('A'))).toEqual(stored.deck);
  expect(battle.query('A', (ctx) => ctx.resource('A', 'mana'))).toBe(3);
  expect(battle.query('A', (ctx) => ctx.effects('A'))).toMatchObject([
    { kind: 'fury', source: 'A', data: { heat: 2 } },
    { kind: 'bond', source: 'B', endsWithSource: true },
    { kind: 'hex', until: { at: 'turnEnd', of: 'B', count: 2 } },
  ]);
});
