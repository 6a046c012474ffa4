import { EcsWorld, TurnCycler } from 'roundkeeper/ecs';
import { expect, test } from 'vitest';

const tags = {
  controlled: { name: 'party' },
  activeTurn: { name: 'active' },
  cameraTarget: { name: 'camera' },
};

function setUp(seats) {
  const world = new EcsWorld();
  const [party, active, camera] = Object.values(tags).map((tag) => world.registerTag(tag));
  for (let made = 0; made < 3; made++) world.createEntity();
  for (const id of seats) party.add(id);
  if (seats.length) active.add(seats[0]);
  return { world, active, camera, cycler: new TurnCycler(world, tags) };
}

test('goes round in insertion order, with the camera', () => {
  const { cycler, active, camera } = setUp([3, 1, 2]);
  const step = () => [cycler.advance(), ...active, ...camera, cycler.allControlledEntitiesActed];
  expect([step(), step(), step()]).toEqual([
    [false, 1, 1, false],
    [false, 2, 2, false],
    [true, 3, 3, true],
  ]);
});

test.each([[[]], [[2]]])('does nothing with seats %j', (seats) => {
  const { world, cycler } = setUp(seats);
  const before = world.toJSON();
  expect([cycler.advance(), cycler.allControlledEntitiesActed, cycler.activeEntityId]).toEqual([
    true,
    true,
    seats[0],
  ]);
  expect(world.toJSON()).toEqual(before);
});

test('starts from the first when nobody holds the turn, and follows a load', () => {
  const { world, cycler } = setUp([1, 2, 3]);
  cycler.advance();
  const save = world.toJSON();
  world.destroyEntity(2);
  expect([cycler.activeEntityId, cycler.advance(), cycler.activeEntityId]).toEqual([
    undefined,
    false,
    1,
  ]);
  world.loadJSON(save);
  expect([cycler.advance(), cycler.activeEntityId]).toEqual([false, 3]);
});

test('a listener that throws cannot split the tags', () => {
  const { cycler, active, camera } = setUp([1, 2]);
  active.subscribe('delete', () => {
    throw new Error('no sprite');
  });
  expect(() => cycler.advance()).toThrow('no sprite');
  expect([...active, ...camera]).toEqual([2, 2]);
});

test('runs on plain sets with no camera, where 0 is an entity and a tag', () => {
  const sets = [new Set([5]), new Set([5, 0])];
  const cycler = new TurnCycler({ getTag: (tag) => sets[tag] }, { activeTurn: 0, controlled: 1 });
  expect([cycler.advance(), cycler.activeEntityId, cycler.advance()]).toEqual([false, 0, true]);
});

test('refuses missing and misspelt tags', () => {
  expect(() => new TurnCycler(new EcsWorld(), {})).toThrow('two different tags');
  expect(() => new TurnCycler(new EcsWorld(), { ...tags, cameraTaget: {} })).toThrow(
    'Did you mean',
  );
});
