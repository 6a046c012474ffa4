import { openTable } from 'roundkeeper/table';
import { expect, test } from 'vitest';
import { tableOptions } from '../../examples/squad/table.js';
import { playUntil, skirmish } from '../browser/squad-scenes.js';

const shoot = { type: 'declare', actor: 'Osk', action: { feat: 'shoot', target: 'bulwark-1' } };

test('a shot’s note has the steps that add up to its chance', async () => {
  // The bulwark stands behind a crate, and has braced.
  const battle = playUntil(
    skirmish([['bulwark', 4, 3]], { enemy: 'input' }),
    ({ round }) => round === 2,
    () => undefined,
    () => ({ feat: 'brace' }),
  );
  const seat = openTable(battle, tableOptions).seat('squad');
  const { odds } = (await seat.look(shoot)).note;
  const [{ steps }] = odds.shots;
  expect(steps.slice(1)).toEqual([
    { cause: 'cover', change: -30 },
    { cause: 'braced', change: -25 },
  ]);
  expect(steps.reduce((sum, { change }) => sum + change, 0)).toBeCloseTo(odds.hit * 100);

  await seat.send(shoot);
  const { note } = await seat.look(shoot);
  expect(note.odds.shots[0].steps).toContainEqual({ cause: 'recoil', change: -25 });
  const { stats } = (await seat.look({ type: 'commit', actor: 'Osk' })).note;
  expect(stats.Osk.aim).toBe(steps[0].change - 25);
});

test('a note tells of no hidden unit', async () => {
  const seat = openTable(skirmish([['sniper', 11, 2]]), tableOptions).seat('squad');
  const { stats } = (await seat.look({ type: 'commit', actor: 'Osk' })).note;
  expect(Object.keys(stats)).toEqual(['Brannock', 'Teal', 'Osk', 'Wick']);
});
