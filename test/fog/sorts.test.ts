import { expect, it } from 'vitest';
import { byTable, ofType, smallBattle } from '../support/battles.js';

/** How often red hears that the order has changed, when B gets this initiative in A's turn. */
function announcements(actors, score) {
  const { battle, events } = smallBattle(
    {
      order: byTable({ A: 5, lurker: 4, C: 3, B: 1 }),
      fog: { actor: (_, id) => id !== 'lurker' },
      hooks: { turnStart: (ctx) => void (ctx.actor === 'A' && ctx.setInitiative('B', score)) },
    },
    { actors: actors.map((id) => ({ id, side: id === 'lurker' ? 'shade' : 'red' })) },
  );
  battle.runRound();
  return ofType(events, 'orderChanged').filter((event) => battle.viewEvent(event, 'red')).length;
}

it('a side is not told that a turn has moved past a hidden one', () => {
  expect(announcements(['A', 'B'], 9)).toBe(0);
  expect(announcements(['A', 'B', 'lurker'], 9)).toBe(0);
  expect(announcements(['A', 'B', 'C', 'lurker'], 9)).toBe(1);
});
