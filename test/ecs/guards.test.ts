import {
  addToPile,
  createPile,
  EcsWorld,
  installPiles,
  movePileAll,
  movePileTop,
  pileItems,
  TurnCycler,
} from 'roundkeeper/ecs';
import { expect, test } from 'vitest';

test('a pile cannot get inside itself, at any depth or by any call', () => {
  const world = new EcsWorld();
  installPiles(world);
  const coin = world.createEntity();
  const purse = createPile(world);
  const bag = createPile(world, [purse]);
  const chest = createPile(world, [bag]);
  const cart = createPile(world, [chest, coin]);
  const before = world.toJSON();
  expect(() => addToPile(world, purse, bag)).toThrow('itself');
  expect(() => addToPile(world, purse, cart)).toThrow('itself');
  expect(() => movePileTop(world, cart, purse, 2)).toThrow('itself');
  expect(() => movePileAll(world, chest, purse)).toThrow('itself');
  expect(world.toJSON()).toEqual(before);
  movePileTop(world, cart, purse);
  addToPile(world, cart, purse);
  expect([pileItems(world, purse), pileItems(world, cart)]).toEqual([[coin], [chest, purse]]);
});

test.each(['activeTurn', 'cameraTarget'])('%s cannot be the controlled tag', (role) => {
  const tags = {
    controlled: { name: 'crew' },
    activeTurn: { name: 'up' },
    [role]: { name: 'crew' },
  };
  expect(() => new TurnCycler(new EcsWorld(), tags)).toThrow(`controlled and ${role}`);

  const sets = { crew: new Set([1, 2]), up: new Set() };
  const cycler = new TurnCycler({ getTag: ({ name }) => sets[name] }, tags);
  expect(() => cycler.advance()).toThrow(`controlled and ${role}`);
  expect(sets.crew.size).toBe(2);
});
