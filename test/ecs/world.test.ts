import { readFileSync } from 'node:fs';
import { SaveError } from 'roundkeeper';
import { createPile, EcsWorld, installPiles, pileItems, pileOf } from 'roundkeeper/ecs';
import { expect, test } from 'vitest';

const fixture = () =>
  JSON.parse(readFileSync(new URL('../fixtures/world-format-1.json', import.meta.url), 'utf8'));

function setUp(parse = undefined) {
  const world = new EcsWorld();
  installPiles(world);
  const cards = world.registerComponent({ name: 'card', parse });
  return { world, cards, faceUp: world.registerTag({ name: 'faceUp' }) };
}

test('writes format 1, detached', () => {
  const { world, cards, faceUp } = setUp();
  const [a, b] = [world.createEntity(), world.createEntity()];
  createPile(world, [b, a]);
  world.destroyEntity(world.createEntity());
  cards.set(a, { rank: 7 });
  for (const id of [b, a, b]) faceUp.add(id);
  const save = world.toJSON();
  cards.get(a).rank = 8;
  world.destroyEntity(b);
  expect(save).toStrictEqual(fixture());
});

test('loads a copy over a used world, and still cleans up', () => {
  const { world, faceUp } = setUp();
  faceUp.add(
    createPile(
      world,
      Array.from({ length: 6 }, () => world.createEntity()),
    ),
  );
  const heard = [];
  for (const change of ['add', 'delete'])
    faceUp.subscribe(change, (id) => heard.push(`${change} ${id}`));
  const save = fixture();
  world.loadJSON(save);
  expect(world.toJSON()).toEqual(save);
  expect(heard).toEqual(['delete 7', 'add 2', 'add 1']);
  world.destroyEntity(2);
  expect([pileItems(world, 3), faceUp.has(2), world.createEntity()]).toEqual([[1], false, 5]);
  expect(save).toEqual(fixture());
});

test('clears piles with the rest', () => {
  const { world, cards, faceUp } = setUp();
  world.loadJSON(fixture());
  world.clearAll();
  expect([world.isAlive(1), pileOf(world, 1), cards.size, faceUp.size]).toEqual([
    false,
    undefined,
    0,
    0,
  ]);
  expect(createPile(world)).toBe(5);
});

test.each([
  ['format', (s) => (s.format = 2)],
  ['nextId', (s) => (s.nextId = 0)],
  ['entities', (s) => delete s.entities],
  ['entities[3]', (s) => s.entities.push(5)],
  ['tags.other', (s) => (s.tags.other = [])],
  ['tags.faceUp[2]', (s) => s.tags.faceUp.push(4)],
  ['components.other', (s) => (s.components.other = [])],
  ['components.card[0]', (s) => s.components.card[0].pop()],
  ['components.card[1][0]', (s) => s.components.card.push([1, {}])],
  ['components.pile[0][1]', (s) => (s.components.pile[0][1] = null)],
  ['components.pile[0][1].items[2]', (s) => s.components.pile[0][1].items.push(1)],
  ['components.pile[0][1].items[0]', (s) => delete s.components.inPile],
  ['components.inPile[1][1].pile', (s) => s.components.pile[0][1].items.pop()],
])('refuses a fault at %s and stays untouched', (path, damage) => {
  const { world } = setUp();
  createPile(world, [world.createEntity()]);
  const [before, save] = [world.toJSON(), fixture()];
  damage(save);
  expect(() => world.loadJSON(save)).toThrow(SaveError);
  expect(() => world.loadJSON(save)).toThrow(expect.objectContaining({ path: `save.${path}` }));
  expect(world.toJSON()).toEqual(before);
});

test('parse upgrades or refuses a value', () => {
  const { world, cards } = setUp((saved) => saved.rank);
  world.loadJSON(fixture());
  expect(cards.get(1)).toBe(7);
  for (const parse of [() => {}, (saved) => saved.suit.name]) {
    expect(() => setUp(parse).world.loadJSON(fixture())).toThrow('save.components.card[0][1]');
  }
});

test('names misuse', () => {
  const { world, cards, faceUp } = setUp();
  expect(() => faceUp.add(9)).toThrow('not alive');
  expect(() => faceUp.subscribe('set', () => {})).toThrow('"add"');
  expect(() => world.getTag({ name: 'other' })).toThrow('registerTag');
  expect(() => world.registerTag('other')).toThrow('with a name');
  expect(() => world.loadJSON(null)).toThrow('save must be an object');
  cards.set(world.createEntity(), new Map());
  expect(() => world.toJSON()).toThrow('save.components.card[0][1] is a Map');
});

test('stops calling a listener that unsubscribed', () => {
  const { world, cards } = setUp();
  const heard = [];
  const stop = cards.subscribe('set', (id, value) => heard.push([id, value]));
  cards.set(world.createEntity(), 'ace');
  stop();
  cards.set(1, 'king');
  expect(heard).toEqual([[1, 'ace']]);
});
