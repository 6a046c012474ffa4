import { expect, it } from 'vitest';
import { wins } from '../../examples/balance/players.js';
import { chooseTurn } from '../../examples/rescue/bot.js';
import { parseLevel } from '../../examples/rescue/level.js';
import { planTurn } from '../../examples/rescue/planner.js';
import { newBattle } from '../../examples/rescue/rules.js';
import { shipped } from './rescue-support.js';

function opening(level, seed) {
  const battle = newBattle(level, seed);
  battle.runRound();
  return { battle, id: battle.requests[0].actor };
}

it('chooses the same whatever the real dice will be', () => {
  for (const seed of [1, 2, 3]) {
    const { battle, id } = opening(shipped('hotel'), seed);
    const twins = [1, 2, 3, 4].map((dice) => battle.fork({ seed: dice }));
    expect(new Set(twins.map((twin) => twin.checksum())).size).toBe(twins.length);
    const choice = chooseTurn(battle, id, seed);
    for (const twin of twins) expect(chooseTurn(twin, id, seed)).toEqual(choice);
  }
});

it('leaves the real battle alone, and repeats itself for a seed', () => {
  const { battle, id } = opening(shipped('warehouse'), 1);
  const before = battle.checksum();
  const choice = chooseTurn(battle, id, 'a');
  expect(choice).not.toEqual([]);
  expect(battle.checksum()).toBe(before);
  expect(chooseTurn(battle, id, 'a')).toEqual(choice);
});

it('finishes a turn that is partly declared', () => {
  const level = parseLevel(JSON.stringify({ crew: [{ symbol: 'A' }], diagram: ['A..@'] }));
  const { battle, id } = opening(level, 1);
  battle.declare(id, { feat: 'panic' });
  for (const action of chooseTurn(battle, id)) battle.declare(id, action);
  expect(battle.queued(id).map(({ action }) => action.feat)).toEqual(['panic', 'walk', 'save']);
  expect(chooseTurn(battle, id)).toEqual([]);
});

it('passes the nearest victim for one whom the fire is about to reach', () => {
  const file = { spread: 6, crew: [{ symbol: 'A' }], diagram: ['@.A...@^'] };
  const level = parseLevel(JSON.stringify(file));
  const { battle, id } = opening(level, 1);
  const rescue = { feat: 'save', target: { row: 0, column: 6 } };
  expect(planTurn(battle, id)).not.toContainEqual(rescue);
  expect(chooseTurn(battle, id)).toContainEqual(rescue);
});

it.each(['house', 'warehouse', 'hotel'])('beats random play on %s', (name) => {
  const won = (player) => [1, 2, 3, 4].filter((seed) => wins(shipped(name), player, seed)).length;
  expect(won('bot')).toBeGreaterThanOrEqual(won('random') + 2);
});
