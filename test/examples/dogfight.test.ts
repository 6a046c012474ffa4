import { Battle, makeSeededRng } from 'roundkeeper';
import { expect, test } from 'vitest';
import { newBattle, rules } from '../../examples/dogfight/rules.js';
import { listen, ofType } from '../support/battles.js';
import { outputOf } from '../support/examples.js';

const fly = (speed, bank = 'ahead') => ({ feat: 'fly', bank, speed });
const FIRE = { feat: 'fire' };

/** A fight of the given planes, as `[x, y, heading]`. Those whose names start with `a` are amber. */
function fight(poses, reversed = false) {
  const entries = Object.entries(poses);
  if (reversed) entries.reverse();
  const planes = Object.fromEntries(
    entries.map(([id, [x, y, heading]]) => [
      id,
      { x, y, heading, hull: 2, ammo: 1, tricks: 1, skill: 1 },
    ]),
  );
  const actors = entries.map(([id]) => ({ id, side: id[0] === 'a' ? 'amber' : 'teal' }));
  const battle = newBattle(1, { state: { planes }, actors });
  return { battle, events: listen(battle), planes: battle.state.planes };
}

function round(battle, dials, tricks = {}) {
  while (battle.runRound() === 'waiting') {
    const [{ actor }] = battle.requests;
    const actions = (battle.stage === 'dials' ? dials : tricks)[actor] ?? [];
    for (const action of actions) battle.declare(actor, action);
    battle.commit(actor);
  }
}

const HEAD_ON = { a: [0, 0, 'east'], t: [4, 0, 'west'] };

test.each([false, true])('neither claimant gets a contested cell (reversed: %s)', (reversed) => {
  const { battle, events, planes } = fight(HEAD_ON, reversed);
  round(battle, { a: [fly(2)], t: [fly(2)] });
  expect([planes.a.x, planes.t.x]).toEqual([0, 4]);
  expect(ofType(events, 'actionDropped').map(({ reason }) => reason)).toEqual([
    'fizzled',
    'fizzled',
  ]);
});

test('a plane may take a cell that is being left, but not that of one that stalls', () => {
  for (const [speed, x] of [
    [1, 0],
    [2, 6],
  ]) {
    const { battle, planes } = fight({ a2: [6, 0, 'east'], ...HEAD_ON });
    round(battle, { a2: [fly(1)], a: [fly(speed)], t: [fly(2)] });
    expect(planes.a2.x).toBe(x);
  }
});

test.each([false, true])('a mutual kill is a draw (reversed: %s)', (reversed) => {
  const { battle, events } = fight(HEAD_ON, reversed);
  round(battle, { a: [fly(1), FIRE], t: [fly(1), FIRE] });
  expect([battle.actors(), battle.result]).toEqual([[], 'draw']);
  expect(ofType(events, 'cue').map(({ together }) => together)).toEqual([true, undefined]);
});

test('shots are aimed after everyone has flown', () => {
  const { battle, planes } = fight(HEAD_ON);
  round(battle, { a: [fly(1), FIRE], t: [fly(1, 'left')] });
  expect(planes).toMatchObject({ a: { ammo: 0 }, t: { hull: 2, y: 1, heading: 'south' } });
});

test('a jink wins the exchange', () => {
  const { battle, planes } = fight(HEAD_ON);
  round(battle, { a: [fly(1), FIRE], t: [fly(1), FIRE] }, { t: [{ feat: 'jink' }] });
  expect([battle.result, planes.t.hull]).toEqual(['teal', 1]);
});

test('a dial stays secret and locked through the open stage, where a boost lengthens it', () => {
  const { battle, planes } = fight(HEAD_ON);
  battle.runRound();
  for (const actor of 'at') {
    battle.declare(actor, fly(2, 'right'));
    battle.commit(actor);
  }
  battle.runRound();
  expect(battle.stage).toBe('tricks');
  expect(() => battle.retract('a', battle.queued('a')[0].id)).toThrow();
  battle.declare('a', { feat: 'boost' });
  battle.runRound();
  const dialsSeenBy = (side) => JSON.stringify(battle.view(side)).match(/"speed":\d/g);
  expect([dialsSeenBy('amber'), dialsSeenBy('teal')]).toEqual([['"speed":3'], ['"speed":2']]);
  round(battle, {});
  expect([planes.a.y, planes.t.y]).toEqual([3, 5]);
});

test('a pilot must set one move that is on the dial, and may think again', () => {
  const { battle, planes } = fight(HEAD_ON);
  battle.runRound();
  expect(() => battle.commit('a')).toThrow(/Set the dial/);
  expect(() => battle.declare('a', FIRE)).toThrow(/Set the dial/);
  expect(() => battle.declare('a', fly(5))).toThrow(/Not on the dial/);
  battle.declare('a', fly(2));
  expect(() => battle.declare('a', fly(1))).toThrow(/The dial is set/);
  battle.commit('a');
  battle.uncommit('a');
  battle.retract('a');
  round(battle, { a: [fly(1)], t: [fly(2)] });
  expect([planes.a.x, planes.t.x]).toEqual([1, 2]);
});

test.each([1, 2])('random fight %i ends, loads at every input, and shares no cell', (seed) => {
  const random = makeSeededRng(seed);
  const battle = newBattle(seed);
  while (battle.runRound() !== 'battleEnd') {
    const cells = battle.actors().map((id) => battle.state.planes[id]);
    expect(new Set(cells.map(({ x, y }) => `${x},${y}`)).size).toBe(cells.length);
    if (!battle.requests.length) continue;
    const [{ actor }] = battle.requests;
    const legal = battle.legalActions(actor);
    const action = legal[Math.floor(random() * legal.length)];
    const input = action ? { type: 'declare', actor, action } : { type: 'commit', actor };
    const twin = Battle.load(rules, JSON.parse(JSON.stringify(battle.save())));
    for (const each of [battle, twin]) {
      expect(each.apply(input).ok).toBe(true);
      each.runRound();
    }
    expect(twin.checksum()).toBe(battle.checksum());
  }
  expect(battle.round).toBeLessThanOrEqual(8);
});

test('the demo prints a contested cell, a mutual kill and the result', async () => {
  const output = await outputOf(() => import('../../examples/dogfight/main.js'));
  expect(output).toMatch(/wren stalls[^]*hornet goes down\n {2}kestrel goes down[^]*round 2: teal/);
});
