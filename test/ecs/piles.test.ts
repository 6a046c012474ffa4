import fc from 'fast-check';
import { makeSeededRng, shuffle } from 'roundkeeper';
import {
  addToPile,
  createPile,
  EcsWorld,
  indexInPile,
  InPileDef,
  installPiles,
  movePileAll,
  movePileTop,
  PileDef,
  pileItems,
  pileOf,
  pileSize,
  pileTop,
  removeFromPile,
  shufflePile,
} from 'roundkeeper/ecs';
import { expect, test } from 'vitest';

/** The cards are entities 1 to `count`. */
function table(count = 4) {
  const world = new EcsWorld();
  installPiles(world);
  const cards = Array.from({ length: count }, () => world.createEntity());
  return { world, cards, deck: createPile(world, cards), hand: createPile(world) };
}

test('draws, plays and discards', () => {
  const { world, deck, hand } = table(10);
  const discard = createPile(world);
  shufflePile(world, deck, makeSeededRng(7));
  movePileTop(world, deck, hand, 5);
  const played = pileItems(world, hand)[2];
  addToPile(world, discard, played);
  expect(pileOf(world, played)).toBe(discard);
  movePileAll(world, hand, discard);
  expect([pileSize(world, deck), pileSize(world, discard)]).toEqual([5, 5]);
});

test('reads a live array, bottom first', () => {
  const { world, cards, deck, hand } = table();
  const live = pileItems(world, deck);
  expect([pileTop(world, deck), pileTop(world, hand), indexInPile(world, 1)]).toEqual([
    4,
    undefined,
    0,
  ]);
  expect([removeFromPile(world, 2), removeFromPile(world, 2)]).toEqual([true, false]);
  expect([pileOf(world, 2), indexInPile(world, 2)]).toEqual([undefined, -1]);
  const other = createPile(world, [3]);
  expect([live, pileOf(world, 3), cards]).toEqual([[1, 4], other, [1, 2, 3, 4]]);
});

test.each([
  [undefined, [1, 3, 4, 2]],
  [2, [1, 3, 2, 4]],
  [-1, [2, 1, 3, 4]],
  [9, [1, 3, 4, 2]],
])('reorders to index %s', (index, items) => {
  const { world, deck } = table();
  addToPile(world, deck, 2, index);
  expect(pileItems(world, deck)).toEqual(items);
});

test.each([
  [undefined, [4]],
  [2.9, [3, 4]],
  [-1, []],
  [9, [1, 2, 3, 4]],
])('moves the top %s', (count, moved) => {
  const { world, deck, hand } = table();
  expect(movePileTop(world, deck, hand, count)).toEqual(moved);
  expect(pileItems(world, hand)).toEqual(moved);
});

test('turns a pile over, onto another or itself', () => {
  const { world, deck, hand } = table();
  expect(movePileAll(world, deck, hand, { reverse: true })).toEqual([4, 3, 2, 1]);
  movePileAll(world, hand, hand, { reverse: true });
  expect([pileItems(world, deck), pileItems(world, hand)]).toEqual([[], [1, 2, 3, 4]]);
});

test('shuffles in place, as shuffle does', () => {
  const { world, cards, deck } = table(20);
  const live = pileItems(world, deck);
  shufflePile(world, deck, makeSeededRng(7));
  expect(live).toEqual(shuffle(cards, makeSeededRng(7)));
});

test('refuses bad input and changes nothing', () => {
  const { world, deck, hand } = table();
  addToPile(world, deck, hand);
  const before = world.toJSON();
  for (const call of [
    pileItems,
    pileSize,
    pileTop,
    shufflePile,
    addToPile,
    movePileTop,
    movePileAll,
  ]) {
    expect(() => call(world, 1, deck)).toThrow('Entity 1 is not a pile');
  }
  const rolls = [0, 2];
  expect(() => shufflePile(world, deck, () => rolls.shift())).toThrow('below 1');
  expect(() => movePileAll(world, deck, 1)).toThrow('not a pile');
  expect(() => addToPile(world, deck, 99)).toThrow('not alive');
  expect(() => createPile(world, [1, 99])).toThrow('not alive');
  expect(() => createPile(world, [1, 1])).toThrow('twice');
  expect(() => addToPile(world, hand, hand)).toThrow('itself');
  expect(() => movePileTop(world, deck, hand)).toThrow('itself');
  expect(() => installPiles(world)).toThrow('once per world');
  expect(() => createPile(new EcsWorld())).toThrow('installPiles');
  expect(world.toJSON()).toEqual(before);
});

test.each([
  ['destroying', (world, id) => world.destroyEntity(id)],
  ['deleting a component', (world, id, def) => world.getStore(def).delete(id)],
])('%s cleans up at once', (_name, remove) => {
  const { world, deck } = table();
  remove(world, 2, InPileDef);
  expect(pileItems(world, deck)).toEqual([1, 3, 4]);
  remove(world, deck, PileDef);
  expect(world.getStore(InPileDef).size).toBe(0);
  expect([1, 3, 4].every((card) => world.isAlive(card))).toBe(true);
});

test('listeners see a whole move, even if they throw', () => {
  const { world, deck, hand } = table();
  const seen = [];
  world.getStore(InPileDef).subscribe('set', (card) => {
    seen.push(pileOf(world, 4));
    throw new Error(`card ${card}`);
  });
  expect(() => movePileTop(world, deck, hand, 2)).toThrow('card 3');
  expect(seen).toEqual([hand, hand]);
});

test('handles a pile too large to spread', () => {
  const { world, cards, deck, hand } = table(200_000);
  movePileAll(world, deck, hand);
  movePileTop(world, hand, deck, Infinity);
  const other = createPile(world, cards);
  world.loadJSON(world.toJSON());
  expect([pileSize(world, deck), pileSize(world, other)]).toEqual([0, 200_000]);
  world.destroyEntity(other);
  expect(world.getStore(InPileDef).size).toBe(0);
});

test('back-references stay in step through any play', () => {
  const steps = fc.array(fc.tuple(fc.nat(7), fc.nat(9), fc.nat(9), fc.nat(9)), {
    maxLength: 40,
    size: 'max',
  });
  const property = fc.property(steps, (script) => {
    const { world, cards } = table(8);
    for (const [kind, a, b, n] of script) {
      const piles = [...world.getStore(PileDef)].map(([id]) => id);
      const [from, to] = [a, b].map((at) => piles[at % piles.length]);
      const some = cards.filter((card) => world.isAlive(card)).slice(n);
      [
        () => movePileTop(world, from, to, n),
        () => movePileAll(world, from, to, { reverse: n > 4 }),
        () => some.forEach((card) => addToPile(world, to, card, a)),
        () => createPile(world, some),
        () => removeFromPile(world, n),
        () => world.destroyEntity(cards[n]),
        () => piles.length > 1 && world.destroyEntity(from),
        () => world.loadJSON(world.toJSON()),
      ][kind]();
      const listed = [...world.getStore(PileDef)].flatMap(([pile, { items }]) =>
        items.map((id) => `${id} in ${pile}`),
      );
      const pointed = [...world.getStore(InPileDef)].map(([id, { pile }]) => `${id} in ${pile}`);
      expect(listed.sort()).toEqual(pointed.sort());
    }
  });
  fc.assert(property, { seed: 1 });
});
